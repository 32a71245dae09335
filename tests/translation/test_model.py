import json

import pytest
import torch
from torch.nn import functional
from transformers import AutoModel, AutoModelForSeq2SeqLM, MarianMTModel

from hf_kojamo import JamoMarianConfig, JamoMarianModel
from hf_kojamo.translation.composition import UnitCNN
from hf_kojamo.translation.export import fold
from hf_kojamo.translation.training.tables import CELLS
from spacy_kojamo.core.errors import KojamoError

TEXTS = ["비가 온다", "오늘은 날씨가 아주 좋아서 공원에 산책하러 갔습니다"]
VARIANTS = {**CELLS, "sentence": {"lstm": "sentence"}}


def logits(model, tokenizer, texts=TEXTS):
    batch = tokenizer(
        texts, text_target=["It rains."] * len(texts), padding=True, return_tensors="pt"
    )
    return model(**batch).logits


@pytest.mark.parametrize("name", VARIANTS)
def test_every_variant_learns_ignores_padding_and_folds(name, make_model, tokenizer):
    model = make_model(**VARIANTS[name])
    together = logits(model, tokenizer)
    torch.testing.assert_close(together[:1], logits(model, tokenizer, TEXTS[:1]), atol=1e-4, rtol=0)
    together.square().sum().backward()
    for key, weight in model.named_parameters():
        assert not weight.requires_grad or weight.grad is not None, key
    if name == "sentence":
        with pytest.raises(KojamoError, match="cannot be folded"):
            fold(model)
    else:
        folded = fold(model)
        assert type(folded) is MarianMTModel
        torch.testing.assert_close(logits(folded, tokenizer), together, atol=1e-4, rtol=0)


def test_the_table_of_filters_is_a_convolution():
    torch.manual_seed(0)
    cnn = UnitCNN(9, 5, [2, 3, 4])
    spellings = torch.tensor([[3, 4, 5, 8], [7, 2, 0, 0], [1, 0, 0, 0]])
    units = (cnn.units(spellings) * (spellings > 0)[..., None]).transpose(1, 2)
    maps = [c(functional.pad(units, (0, c.kernel_size[0] - 1))) for c in cnn.convolutions]
    expected = torch.cat(maps, 1).tanh().permute(2, 0, 1)[spellings.T > 0]
    torch.testing.assert_close(cnn(spellings), expected)


def test_only_the_sentence_axis_looks_at_other_pieces(make_model):
    ids = torch.tensor([[900, 901, 0], [900, 950, 0]])
    for lstm, same in (("piece", True), ("sentence", False)):
        first, second = make_model(lstm=lstm).get_encoder().embed_tokens(ids)[:, 0]
        assert torch.allclose(first, second) == same


def test_the_defaults_are_the_papers(make_model):
    config = JamoMarianConfig()
    assert (sum(config.filters), config.lstm_size) == (525, 256)
    assert (config.syllable_dim, config.jamo_dim) == (50, 300)
    gate = make_model().get_encoder().embed_tokens.composers["jamo"].highway.gate
    assert (gate.bias == -2).all()


def test_bf16_training_runs(make_model, tokenizer):
    for model in (make_model(merge="gate"), make_model(lstm="sentence")):
        with torch.autocast("cpu", torch.bfloat16):
            low = logits(model, tokenizer)
        low.sum().backward()
        torch.testing.assert_close(low.float(), logits(model, tokenizer), atol=0.25, rtol=0)


def test_the_auto_classes_load_the_same_model(make_model, tokenizer, tmp_path):
    model = make_model()
    model.save_pretrained(tmp_path)
    loaded = AutoModelForSeq2SeqLM.from_pretrained(tmp_path)
    assert torch.equal(logits(loaded, tokenizer), logits(model, tokenizer))
    assert loaded.lm_head.weight is loaded.get_encoder().embed_tokens.shared.weight
    bare, ids = AutoModel.from_pretrained(tmp_path), tokenizer(TEXTS[0], return_tensors="pt")
    assert type(bare) is JamoMarianModel
    ids["decoder_input_ids"] = torch.tensor([[2, 5]])
    assert torch.equal(bare(**ids).last_hidden_state, model.model(**ids).last_hidden_state)


def test_remote_code_needs_no_import_and_copies_no_source(make_model, tokenizer, tmp_path, python):
    model = make_model()
    for part in (model, tokenizer):
        part.save_pretrained(tmp_path / "a")
    options = {"num_beams": 3, "max_length": 9}
    expected = model.generate(**tokenizer("오늘은 비가 온다", return_tensors="pt"), **options)
    code = f"""
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
tokenizer = AutoTokenizer.from_pretrained("a", trust_remote_code=True)
model = AutoModelForSeq2SeqLM.from_pretrained("a", trust_remote_code=True)
print(model.generate(**tokenizer("오늘은 비가 온다", return_tensors="pt"), **{options}).tolist())
model.save_pretrained("b"), tokenizer.save_pretrained("b")"""
    assert json.loads(python("-c", code, cwd=tmp_path)) == expected.tolist()
    assert [path.name for path in (tmp_path / "b").glob("*.py")] == ["kojamo_classes.py"]


@pytest.mark.parametrize("bad", [{"levels": ["char"]}, {"merge": "sum"}, {"format": 2}])
def test_a_bad_config_is_refused(bad):
    with pytest.raises(KojamoError, match=next(iter(bad))):
        JamoMarianConfig(**bad)
