#!/usr/bin/env python3
"""Makes the add-on's view of phalanx.h: generate_records.py PHALANX_H MEMBERS_H PHALANX_GD

MEMBERS_H lists each struct's members for the extension, which turns structs into Dictionaries.
PHALANX_GD has the constants, and a typed class for each struct that the library fills.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

# Only native code reads these.
NATIVE = {"transforms", "agent_batch", "effect_batch", "units", "field"}
# Scripts write these as Dictionaries.
WRITTEN = {"order", "subscription", "client_options", "world_options"}
# The lengths that are not in a member named after the array, as `team_count` is after `teams`.
LENGTHS = {
    "tiles": ("map_columns", "map_rows"),
    "height_levels": ("height_columns", "height_rows"),
    "fog_seen": ("fog_columns", "fog_rows"),
    "overview_count": ("overview_columns", "overview_rows"),
    "overview_team": ("overview_columns", "overview_rows"),
}
# And those that only the catalogue knows.
CATALOGUE_LENGTHS = {
    "price": "resource_count",
    "bounty": "resource_count",
    "income_per_s": "resource_count",
    "armour": "damage_type_count",
}
# The add-on has no use for the first, and sets the second itself.
SKIPPED = re.compile(r"outline_cm|subscription|struct_size|reserved\w*")
FLAG = re.compile(r"(is|has|blocks)_\w+")
PACKED = {
    "float": "PackedFloat32Array",
    "double": "PackedFloat64Array",
    "uint64_t": "PackedInt64Array",
    "int32_t": "PackedInt32Array",
    "uint32_t": "PackedInt32Array",
    "uint8_t": "PackedByteArray",
    "uint16_t": "PackedByteArray",
    "text": "PackedStringArray",
}

COMMENT = re.compile(r"/\*(.*?)\*/", re.S)
DECLARATION = re.compile(r"((?:/\*.*?\*/|[^;])+);[ ]*(?:/\*(.*?)\*/)?", re.S)
STRUCT = re.compile(r"(?:/\*((?:(?!\*/).)*)\*/\n)?typedef struct phalanx_(\w+) \{(.*?)\n\}", re.S)


@dataclass(frozen=True)
class Member:
    name: str
    kind: str  # a C type, or "text"
    is_pointer: bool
    is_array: bool
    comment: str


def prose(comment: str) -> str:
    return " ".join(comment.replace("\n *", " ").split()).replace("PHALANX_", "")


def members_of(body: str) -> list[Member]:
    members = []
    for declaration, comment in DECLARATION.findall(body):
        plain = re.sub(r"\bconst\b", "", COMMENT.sub("", declaration))
        kind, names = re.sub(r"char\s*\*", "text ", plain).replace("*", " * ").split(maxsplit=1)
        for declarator in names.split(","):
            name = re.findall(r"\w+", declarator)[0]
            if not SKIPPED.fullmatch(name):
                members.append(
                    Member(name, kind, "*" in declarator, "[" in declarator, prose(comment))
                )
    return members


def length_of(member: Member, members: list[Member]) -> tuple[str, ...]:
    """The C++ expressions whose product is the length of an array."""
    if member.name in LENGTHS:
        return tuple(f"r.{name}" for name in LENGTHS[member.name])
    if member.name in CATALOGUE_LENGTHS:
        return (f"catalogue.{CATALOGUE_LENGTHS[member.name]}",)
    endings = [("", ""), ("s", ""), ("es", ""), ("ies", "y")]
    wanted = {member.name.removesuffix(plural) + single + "_count" for plural, single in endings}
    for other in members:
        if other.name in wanted:
            return (f"r.{other.name}",)
    raise SystemExit(f"generate_records: add the length of `{member.name}` to LENGTHS")


def without_counts(members: list[Member]) -> list[Member]:
    lengths = [length_of(member, members) for member in members if member.is_pointer]
    return [member for member in members if (f"r.{member.name}",) not in lengths]


def cpp_visitor(struct: str, members: list[Member]) -> str:
    lines = [
        f"template <class Visit> void visit_members(phalanx_{struct}& r,",
        "    [[maybe_unused]] const phalanx_catalogue& catalogue, Visit visit) {",
    ]
    for member in without_counts(members):
        arguments = [f'"{member.name}"', f"r.{member.name}"]
        if member.is_pointer:
            arguments.append(" * ".join(length_of(member, members)))
        lines.append(f"  visit({', '.join(arguments)});")
    return "\n".join([*lines, "}"])


def class_name(struct: str) -> str:
    return struct.removeprefix("phalanx_").title().replace("_", "")


def script_type(member: Member) -> tuple[str, str]:
    """The member's type in GDScript, and the statement that sets it from `given`."""
    name = member.name
    if member.kind.startswith("phalanx_"):
        record = class_name(member.kind)
        if member.is_pointer or member.is_array:
            loop = f"for item: Dictionary in given: {name}.append({record}.new(item))"
            return f"Array[{record}]", loop
        return record, f"{name} = {record}.new(given)"
    if member.is_pointer or member.is_array:
        return PACKED.get(member.kind, "Array"), f"{name} = given"
    if member.kind in ("text", "float", "double"):
        return "String" if member.kind == "text" else "float", f"{name} = given"
    return ("bool", f"{name} = given != 0") if FLAG.fullmatch(name) else ("int", f"{name} = given")


def script_class(struct: str, comment: str, members: list[Member]) -> str:
    lines = [f"## phalanx_{struct}. {prose(comment)}".rstrip(), f"class {class_name(struct)}:"]
    cases = []
    for member in without_counts(members):
        kind, statement = script_type(member)
        note = f"  ## {member.comment}" if member.comment else ""
        lines.append(f"\tvar {member.name}: {kind}{note}")
        cases += [f'\t\t\t\t"{member.name}":', f"\t\t\t\t\t{statement}"]
    lines += [
        "",
        "\tfunc _init(members: Dictionary = {}) -> void:",
        "\t\tfor member_name: String in members:",
        "\t\t\tvar given: Variant = members[member_name]",
        "\t\t\tmatch member_name:",
    ]
    return "\n".join(lines + cases)


def script_constants(header: str) -> list[str]:
    code = COMMENT.sub("", header)
    defined = re.findall(r"^#define PHALANX_(\w+) \(?(-?\d+)\)?\s*$", code, re.M)
    enums = [
        "enum {\n" + "".join(f"\t{prose(entry)},\n" for entry in body.split(",") if entry.strip())
        for body in re.findall(r"^enum \{(.*?)\};", code, re.S | re.M)
    ]
    constants = "\n".join(f"const {name} := {value}" for name, value in defined)
    return [*(enum + "}" for enum in enums), constants]


def main(header_path: str, members_path: str, script_path: str) -> None:
    header = Path(header_path).read_text(encoding="utf-8")
    visitors = ["// Generated from phalanx.h.\n#pragma once"]
    script = [
        "@tool\nclass_name Phalanx\n## The constants and records of phalanx.h, from which this file"
        " is generated.\n## Their lengths are in centimetres, and their z is up.",
        *script_constants(header),
    ]
    for comment, struct, body in STRUCT.findall(header):
        if struct in NATIVE:
            continue
        members = members_of(body)
        visitors.append(cpp_visitor(struct, members))
        if struct not in WRITTEN:
            script.append(script_class(struct, comment, members))
    for path, parts in ((Path(members_path), visitors), (Path(script_path), script)):
        text = "\n\n".join(parts) + "\n"
        # An untouched file is not compiled again.
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], sys.argv[3])
