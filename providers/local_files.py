"""Finds an embedding model's files: in a folder, in the Hugging Face cache, or by downloading them."""

import os
from contextlib import ExitStack
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any, Self

from ..domain.errors import ProviderError, excerpt
from ..domain.progress import Progress

DEFAULT_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DEFAULT_DIGEST = "b50d52d62ab886a14bbc2e82419ae0c75f334fde990b0c4278e76b49564a7a5b"
FOLDER_VARIABLE = "ONRECORD_MODEL_DIR"
TOKENIZER = "tokenizer.json"
WEIGHTS = ("onnx/model.onnx", "model.onnx")
MAX_WAIT_SECONDS = 15


@dataclass(frozen=True)
class ModelFiles:
    name: str
    """The model and its revision. Other weights never have the same name."""
    weights: Path
    tokenizer: Path


def unusable(model: str, why: str) -> ProviderError:
    return ProviderError(
        f"The local model {model} cannot be loaded: {why}. To go on without it, use the `keyword` model: "
        "onrecord prompt new NAME --from VERSION --model keyword -o FILE"
    )


def locate(model: str, progress: Progress) -> ModelFiles:
    """The files of `local`, `local:<folder>` or `local:<hub id>[@revision]`."""
    named = model.partition(":")[2]
    try:
        if not named:
            return _default(progress)
        if named.startswith((".", "~")) or Path(named).is_absolute() or Path(named).is_dir():
            return _in_folder(named)
    except OSError as error:
        raise unusable(named or DEFAULT_REPOSITORY, f"its folder cannot be read ({error.strerror})") from error
    repository, _, revision = named.partition("@")
    return _from_hub(repository, revision or "main", progress)


def _default(progress: Progress) -> ModelFiles:
    folder = os.environ.get(FOLDER_VARIABLE)
    if not folder:
        return _from_hub(DEFAULT_REPOSITORY, DEFAULT_REVISION, progress)
    files = _in_folder(folder)
    # A version pins its model, so the environment may move the files and may not swap them.
    if not files.name.endswith(DEFAULT_DIGEST):
        raise unusable(
            DEFAULT_REPOSITORY,
            f"{FOLDER_VARIABLE} names {folder}, which does not hold revision {DEFAULT_REVISION}. "
            'Another model is named in the pack, as model = "local:<folder>"',
        )
    return ModelFiles(f"{DEFAULT_REPOSITORY}@{DEFAULT_REVISION}", files.weights, files.tokenizer)


def _in_folder(named: str) -> ModelFiles:
    folder = Path(os.path.expanduser(named))  # noqa: PTH111 - Path.expanduser raises on an unknown user
    weights = next((folder / name for name in WEIGHTS if (folder / name).is_file()), None)
    if weights is None or not (folder / TOKENIZER).is_file():
        raise unusable(f"in {named}", f"that must be a folder with {TOKENIZER} and {' or '.join(WEIGHTS)}")
    content = sha256()
    for path in (weights, folder / TOKENIZER):
        with path.open("rb") as file:
            content.update(file_digest(file, "sha256").digest())
    return ModelFiles(f"{folder.resolve().name}@sha256:{content.hexdigest()}", weights, folder / TOKENIZER)


def _from_hub(repository: str, revision: str, progress: Progress) -> ModelFiles:
    try:
        return _cached(repository, revision) or _download(repository, revision, progress)
    except ProviderError:
        raise
    except Exception as error:  # The hub's client lets its HTTP library's errors through, and they share no base.
        why = f"it is not cached and the download failed ({_cause(error)})"
        way_out = f"Check the name and the connection, or give a folder that holds it ({FOLDER_VARIABLE} or local:DIR)"
        raise unusable(repository, f"{why}. {way_out}") from error


def _cause(error: BaseException) -> str:
    """Why a download failed, without its address: a mirror's may hold a password."""
    error = error.__cause__ or error
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"HTTP {status}"
    if type(error).__name__ == "OfflineModeIsEnabled":
        return "HF_HUB_OFFLINE is set"
    return type(error).__name__ if "://" in str(error) else excerpt(str(error), 120) or type(error).__name__


def _cached(repository: str, revision: str) -> ModelFiles | None:
    from huggingface_hub import try_to_load_from_cache

    tokenizer = try_to_load_from_cache(repository, TOKENIZER, revision=revision)
    if not isinstance(tokenizer, str):
        return None
    snapshot = Path(tokenizer).parent
    weights = next((snapshot / name for name in WEIGHTS if (snapshot / name).is_file()), None)
    return ModelFiles(f"{repository}@{snapshot.name}", weights, Path(tokenizer)) if weights else None


def _download(repository: str, revision: str, progress: Progress) -> ModelFiles:
    import huggingface_hub
    from huggingface_hub.errors import RemoteEntryNotFoundError

    hub: Any = huggingface_hub
    # A download retries for half a minute when there is no network; this one request fails at once.
    hub.get_hf_file_metadata(hub.hf_hub_url(repository, TOKENIZER, revision=revision), timeout=MAX_WAIT_SECONDS)
    bar = _bar_class(f"Downloading {repository} (kB)", progress)
    tokenizer = Path(hub.hf_hub_download(repository, TOKENIZER, revision=revision, tqdm_class=bar))
    commit = tokenizer.parent.name
    for name in WEIGHTS:
        try:
            weights = Path(hub.hf_hub_download(repository, name, revision=commit, tqdm_class=bar))
        except RemoteEntryNotFoundError:
            continue
        return ModelFiles(f"{repository}@{commit}", weights, tokenizer)
    raise unusable(repository, f"it has no {' or '.join(WEIGHTS)}. Name an ONNX export of it")


def _bar_class(title: str, progress: Progress) -> type:
    """What the hub's client takes for a tqdm bar, reporting to `progress`."""

    class Bar:
        def __init__(self, *, total: int | None = None, initial: int = 0, **_: object) -> None:
            self.total, self.n = total, 0
            self._open = ExitStack()
            self._advance = self._open.enter_context(progress(title, total // 1000 if total else None))
            self.update(initial)

        def update(self, n: int = 1) -> None:
            before, self.n = self.n, self.n + int(n)
            self._advance(self.n // 1000 - before // 1000)

        def close(self) -> None:
            self._open.close()

        def __enter__(self) -> Self:
            return self

        def __exit__(self, *_: object) -> None:
            self.close()

        def _ignore(self, *_: object, **__: object) -> None:
            """With `update_transfer` defined, the client draws one bar instead of two."""

        update_transfer = set_transfer_postfix_str = set_postfix_str = refresh = _ignore

    return Bar
