from hf_kojamo.cli import main

raise SystemExit(main())
