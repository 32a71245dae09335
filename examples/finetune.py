"""Fine-tune a translator on your pairs, export it, and translate standard input with the export.

python examples/finetune.py Helsinki-NLP/opus-mt-ko-en pairs.tsv my-model 2000 < korean.txt
"""

import sys
from pathlib import Path

from hf_kojamo import Translator
from hf_kojamo.translation.export import export
from hf_kojamo.translation.training.run import train
from hf_kojamo.translation.training.settings import load_settings

start, pairs, output, steps = sys.argv[1:]
settings = load_settings("finetune", {"init_from": start, "train": pairs, "steps": steps})
train(settings, Path(output))

[fast] = export(output, Path(f"{output}-export"), ["ctranslate2"])
translator = Translator.from_pretrained(fast)
for line in sys.stdin:
    print(*translator.translate([line]), end="", flush=True)
