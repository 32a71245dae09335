import json
import re
import shutil
import socket

import pytest
import torch
from safetensors.torch import load_file

from hf_kojamo.translation.export import export
from hf_kojamo.translation.loading import load_model, load_tokenizer
from hf_kojamo.translation.pairs import Source, read_pairs
from hf_kojamo.translation.training.batches import Batches
from hf_kojamo.translation.training.corpus import gather, measure
from hf_kojamo.translation.training.run import train, work_folder
from hf_kojamo.translation.training.settings import load_settings
from spacy_kojamo.core.errors import KojamoError


@pytest.fixture(scope="module")
def data(tmp_path_factory, pairs):
    path = tmp_path_factory.mktemp("pairs") / "pairs.tsv"
    path.write_text("".join(f"{k}\t{e}\n" for k, e in pairs), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def trained(tmp_path_factory, data):
    output = tmp_path_factory.mktemp("run") / "model"
    return output, train(load_settings("tiny", {"train": data}), output)


def history(output, step=40):
    state = work_folder(output) / f"checkpoint-{step}/trainer_state.json"
    return json.loads(state.read_text())["log_history"]


def test_it_learns_and_keeps_the_best_checkpoint(trained):
    output, report = trained
    losses = [entry["loss"] for entry in history(output) if "loss" in entry]
    assert losses[-1] < losses[0] - 0.3
    best = max(entry["eval_chrf"] for entry in history(output) if "eval_chrf" in entry)
    assert report["dev"]["chrf"] == round(best, 2)
    kept = load_file(work_folder(output) / f"checkpoint-{report['best_step']}/model.safetensors")
    torch.testing.assert_close(load_file(output / "model.safetensors"), kept)
    assert {path.suffix for path in output.iterdir()} == {".json", ".safetensors", ".py"}


def test_a_run_killed_while_saving_resumes_to_the_same_weights(trained, data, tmp_path):
    last = "checkpoint-40/model.safetensors"
    work = shutil.copytree(work_folder(trained[0]), tmp_path / "model.work")
    (work / last).write_bytes(b"cut short")
    (work / "checkpoint-40/trainer_state.json").write_text('{"global')
    train(load_settings("tiny", {"train": data}), tmp_path / "model")
    torch.testing.assert_close(load_file(work / last), load_file(work_folder(trained[0]) / last))


@pytest.mark.parametrize("positions", [False, True])
def test_the_saved_model_is_the_one_that_was_scored(data, tmp_path, positions):
    changes = {"train": data, "steps": 8, "held_out": 4, "train_positions": positions}
    train(load_settings("tiny", changes | {"label_smoothing": 0}), tmp_path / "model")
    [saved] = export(tmp_path / "model", tmp_path, ["marian"])
    korean, target = zip(
        *read_pairs(Source(str(tmp_path / "model.work/dev.tsv")), "en"), strict=True
    )
    batch = load_tokenizer(saved)(korean, text_target=target, padding=True, return_tensors="pt")
    batch["labels"][batch["labels"] == 2] = -100
    scored = next(e["eval_loss"] for e in history(tmp_path / "model", 8) if "eval_loss" in e)
    assert load_model(saved)(**batch).loss.item() == pytest.approx(scored, abs=1e-3)


def test_a_finished_run_is_not_repeated_or_mixed_with_another(trained, data):
    output, report = trained
    before = (output / "model.safetensors").read_bytes()
    with pytest.raises(KojamoError, match="different seed"):
        train(load_settings("tiny", {"train": data, "seed": 1}), output)
    assert train(load_settings("tiny", {"train": data}), output)["dev"] == report["dev"]
    assert (output / "model.safetensors").read_bytes() == before


def test_batches_are_full_weighted_and_mistyped(data, tokenizer):
    corpus = gather(load_settings("tiny", {"train": data}))
    measure(corpus, tokenizer, 200, tokenizer.target_vocab_size)
    batches = Batches(corpus.train, 200, 300, typo_rate=0.0, seed=0)
    assert 0.75 * 600 < batches.mean_pieces <= 600
    mistyped = Batches(corpus.train, 200, 300, typo_rate=0.5, seed=0)
    assert mistyped[3] == mistyped[3] != batches[3]
    assert [target for _, target in mistyped[3]] == [target for _, target in batches[3]]


def test_two_processes_train_one_model(data, tmp_path, python):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    launch = ["-m", "torch.distributed.run", "--nproc-per-node", 2, "--master-port", port]
    command = ["-m", "hf_kojamo", "train", "tiny", "--train", data, "-o", tmp_path / "model"]
    output = python(*launch, *command, "--set", "steps=6", "evaluate_every=3")
    assert output.count("wrote ") == 1
    assert json.loads((tmp_path / "model.work/run.json").read_text())["processes"] == 2
    assert [e["step"] for e in history(tmp_path / "model", 6) if "eval_chrf" in e] == [3, 6]


def test_tables_mark_what_was_not_run_and_skip_what_was(kojamo, data, tmp_path):
    command = ["mt", "tables", "tiny", "--train", data, "-o", tmp_path]
    short = ["--set", "steps=2", "held_out=2", "head_start=false", "optimizer=adam"]
    table = kojamo(*command, *short, "--cells", "no-lstm")
    assert table.count("not run") == 18 and re.search(r"\| no-lstm \| \d", table)
    shutil.rmtree(tmp_path / "no-lstm.work")
    assert kojamo(*command, *short, "--cells", "no-lstm") == (tmp_path / "tables.md").read_text()
    assert not (tmp_path / "no-lstm.work").exists()
    assert "other settings" in kojamo(*command, fails=True)


def test_replace_trains_again_only_what_has_changed(kojamo, data, tmp_path):
    pairs, model = tmp_path / "pairs.tsv", tmp_path / "out/word/model.safetensors"
    command = ["mt", "tables", "tiny", "--train", pairs, "-o", tmp_path / "out", "--cells", "word"]
    command += ["--set", "steps=2", "held_out=2", "head_start=false", "optimizer=adam"]
    lines = data.read_text(encoding="utf-8").splitlines(keepends=True)
    pairs.write_text("".join(lines[:60]), encoding="utf-8")
    kojamo(*command)
    before = model.read_bytes(), model.stat().st_mtime_ns
    kojamo(*command, "--replace")
    assert model.stat().st_mtime_ns == before[1]
    pairs.write_text("".join(lines[30:90]), encoding="utf-8")
    assert "other settings or pairs" in kojamo(*command, fails=True)
    kojamo(*command, "--replace")
    assert model.read_bytes() != before[0]


def test_weights_go_by_file_name_and_need_no_file(write, tmp_path):
    for name in ("news.ko-en.tsv", "bible.ko-en.tsv"):
        write(name, "가\ta\n")
    changes = {"train": "{data}/*.tsv", "weights": {"bible": 0.2, "absent": 3}}
    assert [s.weight for s in load_settings("tiny", changes, tmp_path).train] == [0.2, 1]


def test_only_marked_files_get_the_mark_and_it_hides_no_excluded_sentence(write, tmp_path):
    write("diary.tsv", "비가 온다.\tIt rains.\n")
    write("senses.tsv", "물건을 사다.\tTo buy.\n집에 가다.\tTo go home.\n")
    dev = write("dev.txt", "집에 가다.\tGo home.\n")
    changes = {"train": "{data}/*.tsv", "dev": dev, "marked": ["senses"]}
    corpus = gather(load_settings("tiny", changes, tmp_path))
    assert corpus.train[:]["korean"] == ["비가 온다.", "§ 물건을 사다."]


def test_the_paper_config():
    settings = load_settings("paper")
    assert (settings.encoder_layers, settings.width, settings.korean_pieces) == (6, 512, 32_000)
    assert (settings.betas, settings.schedule, settings.warmup_steps) == (
        (0.9, 0.998),
        "noam",
        8000,
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["huge"], "neither a file nor one of"),
        (["tiny", "--set", "stepz=3"], "stepz: there is no such setting"),
        (["tiny", "--set", "steps=many"], "steps: Input should be a valid integer"),
        (["tiny", "--set", "heads=5"], "multiple of heads"),
        (["tiny", "--train", "missing.tsv"], "cannot read missing.tsv"),
        (["tiny"], "give pairs to train on"),
    ],
)
def test_mistakes_get_one_line(kojamo, tmp_path, arguments, message):
    assert message in kojamo("mt", "train", *arguments, "-o", tmp_path / "out", fails=True)


def test_a_folder_of_other_files_is_left_alone(kojamo, data, write, tmp_path):
    write("notes.txt", "mine")
    assert "something else" in kojamo(
        "mt", "train", "tiny", "--train", data, "-o", tmp_path, fails=True
    )
