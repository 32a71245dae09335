# assets/models/ko-en-small. Weights favour everyday language over manuals and scripture.
base: small
train_positions: true
train:
  - {path: "assets/parallel/*.ko-en.tsv", weight: 2.5, held_out: false}
  - {path: "training/parallel/words.ko-en.tsv", held_out: false}
  - "{data}/parallel/train/*.ko-en.tsv.xz"
exclude: "{data}/parallel/dev/*.ko-en.tsv"
# Or a short sentence would be read as a definition: "To buy an umbrella."
marked: [krdict-definitions]
weights:
  tatoeba: 2
  korsts: 1.2
  pawsx: 0.7
  widelands: 0.5
  shattered-pd: 0.4
  tome4: 0.3
  django-docs: 0.3
  comprehensive-rust: 0.3
  bible: 0.2
  opus-100: 0.2
  python-docs: 0.1
  libreoffice-help: 0.1
