"""What a training run is told: a named or YAML config, with changes on top."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import yaml
from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, ValidationError

from hf_kojamo.translation.config import JamoMarianConfig
from hf_kojamo.translation.pairs import Source
from spacy_kojamo.core.errors import KojamoError
from spacy_kojamo.files.text import read_lines

CONFIGS = Path(__file__).parents[1] / "configs"

Level = Literal["word", "syllable", "jamo"]
Share = Annotated[float, Field(ge=0, lt=1)]
Count = Annotated[int, Field(ge=0)]


class Settings(BaseModel):
    """The defaults are the paper's. docs/translation.md explains each setting."""

    model_config = ConfigDict(extra="forbid")

    train: list[Source] = []
    dev: list[Source] = []
    exclude: list[Source] = []
    weights: dict[str, float] = Field({}, exclude=True)  # they end up in `train`
    marked: list[str] = Field([], exclude=True)  # the mark ends up in the pairs
    held_out: PositiveInt = 5000
    target_language: str = "en"
    max_length: Annotated[int, Field(ge=4, le=512)] = 200
    typo_rate: Share = 0.0

    init_from: str | None = None
    tokenizer: Literal["syllable", "jamo"] = "syllable"
    morphemes: bool = True
    korean_pieces: PositiveInt = 32_000
    other_pieces: PositiveInt = 32_000

    width: PositiveInt = 512
    feed_forward: PositiveInt = 2048
    heads: PositiveInt = 8
    encoder_layers: PositiveInt = 6
    decoder_layers: PositiveInt = 6
    dropout: Share = 0.1
    init_std: PositiveFloat = 0.02
    head_start: bool = False
    train_positions: bool = False

    levels: Annotated[list[Level], Field(min_length=1)] = list(get_args(Level))
    merge: Literal["concatenate", "average", "gate"] = "concatenate"
    filters: Annotated[list[PositiveInt], Field(min_length=1)] = list(JamoMarianConfig.filters)
    highway: bool = JamoMarianConfig.highway
    lstm: Literal["piece", "sentence", "none"] = "piece"
    lstm_size: PositiveInt = JamoMarianConfig.lstm_size
    syllable_dim: PositiveInt = JamoMarianConfig.syllable_dim
    jamo_dim: PositiveInt = JamoMarianConfig.jamo_dim

    steps: Count = 100_000
    batch_pieces: PositiveInt = 4096
    optimizer: Literal["adam", "muon"] = "adam"
    learning_rate: PositiveFloat = 0.001
    betas: tuple[Share, Share] = (0.9, 0.998)
    schedule: Literal["noam", "linear"] = "noam"
    warmup_steps: Count = 8000
    label_smoothing: Share = 0.1
    evaluate_every: PositiveInt = 2500
    half_precision_weights: bool = False
    seed: Count = 0

    def composition(self) -> dict[str, Any]:
        """The part of the model's config that also applies to a pretrained model."""
        names = "levels merge filters highway lstm lstm_size syllable_dim jamo_dim dropout"
        values = self.model_dump(include={*names.split(), "target_language"})
        return values | {"longest_source": self.max_length}

    def architecture(self) -> dict[str, Any]:
        sides = {"ffn_dim": self.feed_forward, "attention_heads": self.heads}
        return {
            **self.composition(),
            **self.model_dump(include={"encoder_layers", "decoder_layers", "init_std"}),
            **{f"{side}_{key}": sides[key] for side in ("encoder", "decoder") for key in sides},
            "d_model": self.width,
            "activation_function": "relu",
        }


def load_settings(
    config: str | Path, changes: Mapping[str, Any] | None = None, data: Path | None = None
) -> Settings:
    """`config` is paper, small, tiny, finetune, or a YAML file, which may name one as `base`."""
    values = {**_read(config), **(changes or {})}
    for key in ("train", "dev", "exclude"):
        sources = values.get(key) or []
        sources = sources if isinstance(sources, list) else [sources]
        values[key] = [{"path": str(s)} if isinstance(s, str | Path) else s for s in sources]
    try:
        settings = Settings(**values)
    except ValidationError as error:
        first = error.errors()[0]
        reason = "there is no such setting" if first["type"] == "extra_forbidden" else first["msg"]
        raise KojamoError(f"{'.'.join(map(str, first['loc']))}: {reason}") from error
    for key in ("train", "dev", "exclude"):
        setattr(settings, key, [f for s in getattr(settings, key) for f in _expand(s, data)])
    settings.train = [
        replace(s, weight=settings.weights.get(s.name, s.weight)) for s in settings.train
    ]
    if settings.width % settings.heads:
        raise KojamoError(f"width ({settings.width}) must be a multiple of heads")
    if any(not 0 < source.weight <= 1000 for source in settings.train):
        raise KojamoError("a source's weight must be above 0 and at most 1000")
    return settings


def _expand(source: Source, data: Path | None) -> list[Source]:
    """Fill in {data}, and give a source for each file that a * matches."""
    if "{data}" in f"{source.path}{source.target_path}" and data is None:
        raise KojamoError(f"the config names {source}: say with --data where that folder is")
    paths = (p and p.replace("{data}", str(data)) for p in (source.path, source.target_path))
    source = replace(source, path=next(paths), target_path=next(paths))
    if not source.path or "*" not in Path(source.path).name:
        return [source]
    found = sorted(Path(source.path).parent.glob(Path(source.path).name))
    return [replace(source, path=str(path)) for path in found] or [source]


def _read(config: str | Path) -> dict[str, Any]:
    named = {path.stem: path for path in CONFIGS.glob("*.yaml")}
    path = named.get(str(config), Path(config))
    if not path.exists():
        raise KojamoError(f"{config} is neither a file nor one of {', '.join(sorted(named))}")
    try:
        values = yaml.safe_load("".join(read_lines(path))) or {}
    except yaml.YAMLError as error:
        raise KojamoError(f"{path} is not YAML: {' '.join(str(error).split())}") from error
    if not isinstance(values, Mapping):
        raise KojamoError(f"{path} must hold lines of the form `setting: value`")
    values = {str(key): value for key, value in values.items()}
    if (base := values.pop("base", None)) is None:
        return values
    if str(base) not in named:
        raise KojamoError(f"{path}: base must be one of {', '.join(sorted(named))}")
    return _read(base) | values
