"""`yingda kb`"""

import argparse
import os
import shlex
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from yingda.answerers.knowledge.documents import DEFAULT_LIBRARY, DEMO_LIBRARY, check_labels
from yingda.answerers.knowledge.readers import KINDS, PICTURES, READERS, suffix
from yingda.answerers.knowledge.readers.pages import ocr
from yingda.answerers.knowledge.responder import Knowledge
from yingda.assembly.runtime import Runtime
from yingda.base.request import App
from yingda.cli.common import input_lines, make_runtime, print_json
from yingda.errors import BadInput, Unavailable
from yingda.protocols.aiui.payloads import passage

# Found in a folder, these are named as unreadable. Other files are only counted, and so are pictures without OCR.
_OTHER_DOCUMENTS = (".doc", ".wps", ".rtf", ".ppt", ".dps", ".et", ".odt", ".ods")


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    add = actions.add_parser("add", help=f"add or update {KINDS} files")
    add.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file or a folder")
    add.add_argument("--library", default=DEFAULT_LIBRARY, metavar="NAME", help="default: %(default)s")
    add.add_argument("--tag", action="append", help="may be repeated; replaces the tags that a document had")
    listing = actions.add_parser("list", help="list documents")
    listing.add_argument("--json", action="store_true", help="print one JSON object a document")
    remove = actions.add_parser("remove", help="remove documents")
    remove.add_argument("documents", nargs="+", metavar="DOCUMENT", help="an id, a file's name, a path or a folder")
    search = actions.add_parser("search", help="print the passages that an answer would cite")
    search.add_argument("query", nargs="?", metavar="QUERY", help="without one, a query to each input line")
    search.add_argument("--json", action="store_true", help="print an array of cbm_knowledge items for each query")
    search.add_argument("--tag", action="append", default=[], help="only in documents that have every tag given")
    scope = search.add_mutually_exclusive_group()
    scope.add_argument("--app", metavar="NAME", help="only in the libraries that this app is granted")
    for action in (listing, remove, scope):
        action.add_argument("--library", metavar="NAME", help="only in this library")


async def run(args: argparse.Namespace) -> int | None:
    runtime = make_runtime(args)
    async with runtime.db.opened(), runtime.resources:
        documents = runtime.knowledge.documents
        if args.action == "add":
            return await _add(runtime, args.paths, args.library, args.tag)
        libraries = await documents.libraries()
        if args.library and args.library not in (*libraries, DEFAULT_LIBRARY):
            raise BadInput(f"there is no library {args.library!r}; there are: {', '.join(libraries) or 'none'}")
        if args.action == "list":
            for each in await documents.all(args.library):
                if args.json:
                    print_json(each)
                else:
                    print(
                        each.id, each.library, f"{each.passages} passages", ",".join(each.tags), each.source, sep="\t"
                    )
        elif args.action == "remove":
            found = {each.id: each for what in args.documents for each in await documents.find(what, args.library)}
            await documents.remove(list(found.values()))
            for each in found.values():
                print(f"Removed {each.name} from {each.library}.")
        else:
            own = [name for name in libraries if name != DEMO_LIBRARY]
            await _search(runtime, args, [args.library] if args.library else own)
    return None


async def _add(runtime: Runtime, paths: Sequence[Path], library: str, tags: Sequence[str] | None) -> int:
    check_labels(library, *tags or ())
    counts: Counter[str] = Counter()
    files = list(dict.fromkeys(file for path in paths for file in _files(path, counts)))
    given = {file.resolve() for file in files}
    for number, file in enumerate(files, 1):
        try:
            added = await runtime.knowledge.documents.add_file(file, library, tags)
        except BadInput as error:
            status, outcome = "failed", f"not added: {error}"
        else:
            status, outcome = added.status, f"{added.status}, {added.document.passages} passages"
            outcome += "".join(f"; {words}" for words in added.omissions)
            if status != "unchanged" and (others := {Path(each.source) for each in added.namesakes} - given):
                outcome += f". {min(others)} has the same name; if it is an old version, `yingda kb remove` it"
        counts[status] += 1
        print(f"[{number}/{len(files)}] {file}: {outcome}", file=sys.stderr)
    if not files:
        raise BadInput(f"there is no {KINDS} file in {', '.join(map(str, paths))}")
    print(f"{library}: " + ", ".join(f"{count} {status}" for status, count in sorted(counts.items())), flush=True)
    if counts.keys() & {"added", "updated", "unchanged"}:
        print(_readers(await runtime.apps.all(), library), file=sys.stderr)
    await _embed(runtime.knowledge, library)
    return int(counts["failed"] > 0)


def _readers(apps: Sequence[App], library: str) -> str:
    if names := [app.name for app in apps if library in app.libraries]:
        return f"These apps can read the library {library}: {', '.join(names)}."
    if not apps and library == DEFAULT_LIBRARY:
        return f"There is no app yet. `yingda ask` and every new app can read the library {library}."
    name, granted = (apps[0].name, apps[0].libraries) if apps else ("NAME", (DEFAULT_LIBRARY,))
    command = shlex.join(["yingda", "apps", "set", name, "--libraries", ",".join((*granted, library))])
    return f"Warning: no app can read the library {library}. To let one, run: {command}"


async def _embed(knowledge: Knowledge, library: str) -> None:
    embedded = 0
    try:
        async for count in knowledge.embed_missing(library):
            embedded += count
            if sys.stderr.isatty():
                print(f"Embedded {embedded} passages", end="\r", file=sys.stderr)
    except Unavailable as error:
        advice = "The documents are stored, and are searched by words until this is run again or a server starts"
        print(f"Warning: {error}. {advice}.", file=sys.stderr)
    finally:
        if embedded:
            print(f"Embedded {embedded} passages", file=sys.stderr)


def _files(path: Path, counts: Counter[str]) -> Iterator[Path]:
    """Without hidden files, Office's lock files, and the shadow copies in a zip from a Mac."""
    if not path.is_dir():
        yield path
        return

    def unreadable(error: OSError) -> None:
        counts["failed"] += 1
        print(f"{error.filename}: not added: {error.strerror}", file=sys.stderr)

    for folder, folders, names in os.walk(path, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        for name in sorted(name for name in names if not name.startswith((".", "~$"))):
            if suffix(name) in (*READERS, *_OTHER_DOCUMENTS) and (suffix(name) not in PICTURES or ocr.is_installed()):
                yield Path(folder, name)
            else:
                counts["skipped as not documents"] += 1


async def _search(runtime: Runtime, args: argparse.Namespace, libraries: Sequence[str]) -> None:
    if args.app:
        libraries = (await runtime.apps.named(args.app)).libraries
    for query in input_lines() if args.query is None else [args.query]:
        sources = await runtime.knowledge.search(query, libraries, args.tag)
        if args.json:
            print_json([passage(source) for source in sources])
            continue
        for source in sources:
            print(f"{source.score:.2f}  {source.title}  ({source.site})\n{source.content}\n")
        if not sources:
            print(f"No passage answers {query!r}.", file=sys.stderr)
