"""Run Python and keep what it prints: python -m workflows.record OUT [--quiet] ARGUMENT...

spaCy's project commands have no shell, and so no `>`.
"""

import subprocess
import sys
from pathlib import Path

from spacy_kojamo.files.output import replacing

if __name__ == "__main__":
    output = Path(sys.argv[1])
    quiet = sys.argv[2] == "--quiet"
    command = [sys.executable, "-X", "utf8", *sys.argv[2 + quiet :]]
    done = subprocess.run(command, stdout=subprocess.PIPE)
    sys.stdout.buffer.write(b"" if quiet else done.stdout)
    if done.returncode:
        sys.exit(done.returncode)
    output.parent.mkdir(parents=True, exist_ok=True)
    with replacing(output) as path:
        path.write_bytes(done.stdout)
