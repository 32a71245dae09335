# assets/models/ko-en-small. Weights favour everyday language over manuals and scripture.
base: small
train_positions: true
train:
  - {path: "assets/parallel/*.ko-en.tsv", weight: 2.5, held_out: false}
  - {path: "training/parallel/words.ko-en.tsv", weight: 1, held_out: false}
  - {path: "{data}/parallel/train/tatoeba.ko-en.tsv.xz", weight: 2}
  - {path: "{data}/parallel/train/korsts.ko-en.tsv.xz", weight: 1.2}
  - {path: "{data}/parallel/train/krdict-definitions.ko-en.tsv.xz", weight: 1}
  - {path: "{data}/parallel/train/cataclysm.ko-en.tsv.xz", weight: 1}
  - {path: "{data}/parallel/train/wesnoth.ko-en.tsv.xz", weight: 1}
  - {path: "{data}/parallel/train/x-risawoz.ko-en.tsv.xz", weight: 1}
  - {path: "{data}/parallel/train/pawsx.ko-en.tsv.xz", weight: 0.7}
  - {path: "{data}/parallel/train/widelands.ko-en.tsv.xz", weight: 0.5}
  - {path: "{data}/parallel/train/shattered-pd.ko-en.tsv.xz", weight: 0.4}
  - {path: "{data}/parallel/train/tome4.ko-en.tsv.xz", weight: 0.3}
  - {path: "{data}/parallel/train/django-docs.ko-en.tsv.xz", weight: 0.3}
  - {path: "{data}/parallel/train/comprehensive-rust.ko-en.tsv.xz", weight: 0.3}
  - {path: "{data}/parallel/train/bible.ko-en.tsv.xz", weight: 0.2}
  - {path: "{data}/parallel/train/python-docs.ko-en.tsv.xz", weight: 0.1}
  - {path: "{data}/parallel/train/libreoffice-help.ko-en.tsv.xz", weight: 0.1}
exclude: "{data}/parallel/dev/*.ko-en.tsv"
