"""Lists the public API in rustdoc's JSON files, as sorted lines that each state one promise to callers.

A change that breaks callers removes a line, and one that only adds to the API removes none. Types go by their public
paths and parameters have no names, so moving or renaming private things changes nothing.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = Any

# Stable code can't name these traits, and they differ between compilers.
UNSTABLE_TRAITS = {"std::Freeze", "std::StructuralPartialEq", "std::TrivialClone", "std::UnsafeUnpin"}
# Stands for a type or trait of this crate that callers can't name.
PRIVATE = "{private}"


def tagged(value: Json) -> tuple[str, Json]:
    """The variant and contents of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def enclosed(start: str, parts: Iterable[str], end: str = "") -> str:
    """The parts with commas between and brackets around them, or nothing if there are none."""
    text = ", ".join(parts)
    return f"{start}{text}{end}" if text else ""


class Crate:
    """One crate's JSON, with the public paths of its items."""

    def __init__(self, file: Path) -> None:
        data = json.loads(file.read_text(encoding="utf-8"))
        self.items: dict[int, Json] = {int(key): item for key, item in data["index"].items()}
        self.definitions: dict[int, Json] = {int(key): summary for key, summary in data["paths"].items()}
        self.public_paths: dict[int, list[str]] = {}
        self.reexports: list[str] = []
        root = self.items[data["root"]]
        self.find_paths(root, root["name"])

    def find_paths(self, module: Json, prefix: str) -> None:
        for item in self.each(module["inner"]["module"]["items"]):
            name = item["name"]
            kind, inner = tagged(item["inner"])
            if kind == "use":
                if inner["id"] not in self.items:
                    self.reexports.append(f"{prefix}::{inner['name']}: use {inner['source']}")
                    continue
                name = inner["name"]
                item = self.items[inner["id"]]
                if inner["is_glob"]:
                    self.find_paths(item, prefix)
                    continue
            self.public_paths.setdefault(item["id"], []).append(f"{prefix}::{name}")
            if "module" in item["inner"]:
                self.find_paths(item, f"{prefix}::{name}")

    def each(self, ids: Iterable[int | None]) -> list[Json]:
        """The items with these ids, without the private and hidden ones."""
        return [self.items[key] for key in ids if key in self.items]

    # Types and signatures, as text.

    def path(self, path: Json) -> str:
        definition = self.definitions.get(path["id"])
        if path["id"] in self.public_paths:
            name = min(self.public_paths[path["id"]], key=len)
        elif definition is None or definition["crate_id"] == 0:
            name = PRIVATE
        else:
            # Another crate's modules may be private, so they are left out.
            crate, *_, last = definition["path"]
            # Bevy's prelude hides `Result` behind an alias, and an import must not change a line.
            name = f"{'std' if crate in ('core', 'alloc') or last == 'Result' else crate}::{last}"
        return name + self.arguments(path["args"])

    def arguments(self, arguments: Json) -> str:
        if arguments is None:
            return ""
        kind, inner = tagged(arguments)
        if kind == "parenthesized":
            return self.call(inner["inputs"], inner["output"])
        parts = [self.term(argument) for argument in inner["args"]]
        for constraint in inner["constraints"]:
            how, value = tagged(constraint["binding"])
            parts.append(constraint["name"] + (f" = {self.term(value)}" if how == "equality" else self.bounds(value)))
        return enclosed("<", parts, ">")

    def term(self, term: Json) -> str:
        kind, inner = tagged(term)
        return self.type(inner) if kind == "type" else str(inner if kind == "lifetime" else inner["expr"])

    def call(self, inputs: Iterable[Json], output: Json) -> str:
        return f"({', '.join(map(self.type, inputs))})" + (f" -> {self.type(output)}" if output else "")

    def bounds(self, bounds: Json, start: str = ": ") -> str:
        parts = []
        for kind, inner in map(tagged, bounds):
            if kind == "trait_bound":
                parts.append(("?" if inner["modifier"] == "maybe" else "") + self.path(inner["trait"]))
            elif kind == "use":
                parts.append(f"use<{', '.join(tagged(captured)[1] for captured in inner)}>")
            else:
                parts.append(inner)
        return start + " + ".join(sorted(parts)) if parts else ""

    def type(self, value: Json) -> str:
        kind, inner = tagged(value)
        match kind:
            case "primitive" | "generic":
                return str(inner)
            case "resolved_path":
                return self.path(inner)
            case "tuple":
                return f"({', '.join(map(self.type, inner))})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref":
                lifetime = f"{inner['lifetime']} " if inner["lifetime"] else ""
                return f"&{lifetime}{'mut ' if inner['is_mutable'] else ''}{self.type(inner['type'])}"
            case "impl_trait":
                return self.bounds(inner, "impl ")
            case "dyn_trait":
                traits = [self.path(bound["trait"]) for bound in inner["traits"]]
                return "dyn " + " + ".join(filter(None, [*traits, inner["lifetime"]]))
            case "function_pointer":
                return "fn" + self.call((value for _, value in inner["sig"]["inputs"]), inner["sig"]["output"])
            case "qualified_path":
                return f"<{self.type(inner['self_type'])}>::{inner['name']}"
        raise SystemExit(f"error: {__file__} can't list a type of the kind `{kind}` yet")

    def generics(self, generics: Json) -> str:
        parts = []
        for parameter in generics["params"]:
            kind, inner = tagged(parameter["kind"])
            if kind == "lifetime":
                parts.append(parameter["name"] + enclosed(": ", inner["outlives"]))
            elif kind == "const":
                parts.append(f"const {parameter['name']}: {self.type(inner['type'])}")
            elif not inner["is_synthetic"]:
                default = f" = {self.type(inner['default'])}" if inner["default"] else ""
                parts.append(parameter["name"] + self.bounds(inner["bounds"]) + default)
        for kind, inner in map(tagged, generics["where_predicates"]):
            if kind == "bound_predicate":
                parts.append(f"where {self.type(inner['type'])}{self.bounds(inner['bounds'])}")
            else:
                parts.append(f"where {inner['lifetime']}{enclosed(': ', inner['outlives'])}")
        return enclosed("<", parts, ">")

    # Promises, as lines.

    def lines(self) -> Iterator[str]:
        yield from self.reexports
        for key, paths in self.public_paths.items():
            for path in paths:
                yield from self.item_lines(path, self.items[key])
        for item in self.items.values():
            if "impl" in item["inner"] and item["crate_id"] == 0:
                yield from self.impl_lines(item["inner"]["impl"])

    def item_lines(self, path: str, item: Json) -> Iterator[str]:
        kind, inner = tagged(item["inner"])
        generics = self.generics(inner["generics"]) if isinstance(inner, dict) and "generics" in inner else ""
        match kind:
            case "function":
                header = "".join(f"{word} " for word in ("async", "unsafe") if inner["header"][f"is_{word}"])
                inputs = inner["sig"]["inputs"]
                receiver = "method" if inputs and inputs[0][0] == "self" else "fn"
                call = self.call((value for _, value in inputs), inner["sig"]["output"])
                yield f"{path}: {header}{receiver}{generics}{call}"
                if inner["header"]["is_const"]:
                    yield f"{path}: const fn"
            case "struct_field":
                yield f"{path}: field {self.type(inner)}"
            case "constant" | "assoc_const" | "static" | "type_alias" | "assoc_type":
                yield f"{path}: {kind}{generics} {self.type(inner['type']) if inner['type'] else ''}".rstrip()
            case "struct" | "variant":
                yield f"{path}: {kind}{generics}"
                shape, fields = tagged(inner["kind"])
                if isinstance(fields, dict):
                    yield from self.member_lines(path, item, fields["fields"], fields["has_stripped_fields"], shape)
                else:
                    yield from self.member_lines(path, item, fields or [], None in (fields or []), shape)
            case "enum":
                yield f"{path}: enum{generics}"
                yield from self.member_lines(path, item, inner["variants"], inner["has_stripped_variants"], "enum")
            case "trait":
                yield f"{path}: trait{generics}{self.bounds(inner['bounds'])}"
                if inner["is_dyn_compatible"]:
                    yield f"{path}: dyn compatible"
                members = self.each(inner["items"])
                required = (it["name"] for it in members if not it["inner"].get("function", {}).get("has_body"))
                yield f"{path}: requires ({', '.join(sorted(required))})"
                for member in members:
                    yield from self.item_lines(f"{path}::{member['name']}", member)
            case _:
                yield f"{path}: {kind}"

    def member_lines(self, path: str, item: Json, ids: Json, some_are_private: bool, shape: str) -> Iterator[str]:
        """The fields or variants. Where callers may list them all, adding one is a break, so a line names them all."""
        members = self.each(ids)
        if not some_are_private and "non_exhaustive" not in item["attrs"]:
            yield f"{path}: exhaustive {shape} ({', '.join(sorted(member['name'] for member in members))})"
        for member in members:
            yield from self.item_lines(f"{path}::{member['name']}", member)

    def impl_lines(self, impl: Json) -> Iterator[str]:
        # A blanket impl of another crate follows from the impls that are listed.
        if impl["blanket_impl"] or impl["is_negative"]:
            return
        owner = self.type(impl["for"])
        members = self.each(impl["items"])
        if impl["trait"]:
            trait = self.path(impl["trait"])
            if trait in UNSTABLE_TRAITS or PRIVATE in trait:
                return
            prefix = f"{owner}: impl{self.generics(impl['generics'])} {trait}"
            members = [member for member in members if "assoc_type" in member["inner"]]
            lines = [prefix]
        else:
            prefix = owner
            lines = []
        for member in members:
            lines.extend(self.item_lines(f"{prefix}::{member['name']}", member))
        if PRIVATE not in owner:
            yield from (re.sub(r"\bSelf\b", owner, line) for line in lines)


if __name__ == "__main__":
    print("\n".join(sorted({line for file in sys.argv[1:] for line in Crate(Path(file)).lines()})))
