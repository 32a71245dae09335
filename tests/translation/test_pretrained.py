"""Starting from a stock Marian checkpoint that is laid out as OPUS-MT's are."""

import io
import json

import pytest
import sentencepiece
import torch
from transformers import MarianConfig, MarianMTModel, MarianTokenizer

from hf_kojamo import Translator
from hf_kojamo.translation.engines import Search
from hf_kojamo.translation.loading import load_model, load_tokenizer

TEXTS = ["오늘은 비가 온다.", "내일 학쿄에서 뷁 만나요"]


@pytest.fixture(scope="module")
def stock(tmp_path_factory, pairs):
    folder, pieces = tmp_path_factory.mktemp("marian"), ["</s>", "<unk>"]
    for name, texts, size in zip(
        ("source", "target"), zip(*pairs, strict=True), (900, 300), strict=True
    ):
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(texts), model_writer=model, vocab_size=size, minloglevel=2
        )
        (folder / f"{name}.spm").write_bytes(model.getvalue())
        processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
        pieces += processor.id_to_piece(list(range(3, size)))
    vocabulary = {piece: i for i, piece in enumerate(dict.fromkeys([*pieces, "<pad>"]))}
    (folder / "vocab.json").write_text(json.dumps(vocabulary))
    files = (str(folder / name) for name in ("source.spm", "target.spm", "vocab.json"))
    MarianTokenizer(*files, source_lang="kor", target_lang="eng").save_pretrained(folder)
    pad = vocabulary["<pad>"]
    sizes = {"layers": 1, "ffn_dim": 32, "attention_heads": 2}
    config = MarianConfig(
        vocab_size=len(vocabulary),
        d_model=32,
        pad_token_id=pad,
        decoder_start_token_id=pad,
        max_position_embeddings=128,
        activation_function="swish",
        scale_embedding=True,
        init_std=0.3,
        **{f"{side}_{key}": sizes[key] for side in ("encoder", "decoder") for key in sizes},
    )
    torch.manual_seed(0)
    model = MarianMTModel(config)
    model.final_logits_bias.normal_()
    model.generation_config.update(bad_words_ids=[[pad]], num_beams=6, max_length=128)
    model.save_pretrained(folder)
    return folder


def logits(folder):
    batch = load_tokenizer(folder)(
        TEXTS, text_target=["It rains."] * 2, padding=True, return_tensors="pt"
    )
    return load_model(folder)(**batch).logits


@pytest.fixture
def finetune(kojamo, stock, pairs, write, tmp_path):
    def run(name, *settings, start=stock):
        data = write("pairs.tsv", "".join(f"{k}\t{e}\n" for k, e in pairs[:60]))
        small = ["held_out=2", "max_length=40", "filters=[4,4]", "lstm_size=4", "jamo_dim=8"]
        options = ["--init-from", start, "--train", data, "-o", tmp_path / name]
        kojamo("mt", "train", "finetune", *options, "--set", *small, *settings)
        return tmp_path / name

    return run


def test_the_output_is_unchanged_at_step_0(stock, finetune):
    start = finetune("start", "steps=0")
    assert load_model(start).config.levels == ["word", "syllable", "jamo"]
    assert torch.equal(logits(start), logits(stock))
    old, new = load_tokenizer(stock), load_tokenizer(start)
    assert old.unk_token_id in old(TEXTS[1]).input_ids
    assert new.unk_token_id not in new(TEXTS[1]).input_ids


def test_fine_tuning_opens_the_new_levels_and_exports(finetune, kojamo, tmp_path):
    tuned = finetune("tuned", "steps=3", "warmup_steps=1", "batch_pieces=200")
    assert load_model(tuned).get_encoder().embed_tokens.merger.weight.any()
    assert torch.equal(logits(finetune("again", "steps=0", start=tuned)), logits(tuned))
    kojamo("mt", "export", tuned, tmp_path / "out", "--quantization", "float32")
    torch.testing.assert_close(logits(tmp_path / "out/marian"), logits(tuned), atol=1e-4, rtol=0)
    ours, theirs = (Translator.from_pretrained(m) for m in (tuned, tmp_path / "out/ctranslate2"))
    ids = [ours.tokenizer(text).input_ids for text in TEXTS]
    assert theirs.engine(ids, Search(1, 6)) == ours.engine(ids, Search(1, 6))
