"""Reads the declarations of the C API's headers, with their comments."""

import re
from dataclasses import dataclass, field

COMMENT = r"/\*(?:(?!\*/).)*\*/"
ABOVE = rf"(?P<above>{COMMENT}\n *)?"
ENUM = re.compile(rf"{ABOVE}enum \{{(?P<body>.*?)\}};", re.S)
STRUCT = re.compile(rf"{ABOVE}typedef struct (?P<name>\w+) \{{(?P<body>.*?)\n\}}", re.S)
DEFINE = re.compile(rf"{ABOVE}#define (?P<name>PHALANX_\w+) \(?(?P<value>-?\d+)\)?\n", re.S)
FUNCTION = re.compile(r"^PHALANX_API ([^(;]+?)\s+(\w+)\(([^)]*)\);", re.M)
HANDLE = re.compile(r"typedef struct (\w+) \1;")


@dataclass(frozen=True)
class Variable:
    name: str
    base: str  # the type without `const`, stars or brackets
    stars: int = 0
    size: int = 0  # of an array that lies within its struct
    comment: str = ""


@dataclass(frozen=True)
class Constant:
    name: str
    value: str
    comment: str


@dataclass(frozen=True)
class Enum:
    constants: list[Constant]
    comment: str


@dataclass(frozen=True)
class Struct:
    name: str
    members: list[Variable]
    comment: str


@dataclass(frozen=True)
class Function:
    result: Variable  # which has the function's name
    parameters: list[Variable]


@dataclass
class Header:
    handles: list[str] = field(default_factory=list)
    defines: list[Constant] = field(default_factory=list)
    enums: list[Enum] = field(default_factory=list)
    structs: dict[str, Struct] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)


def sentence(comment: str | None) -> str:
    return " ".join(re.sub(r"/\*|\*/|\n *\*(?!/)", " ", comment or "").split())


def items_of(body: str, separator: str) -> list[tuple[str, str]]:
    """Each item of a list with its comment: the one behind it, or else the one above."""
    item = rf"((?:{COMMENT}|[^{separator}/])+)(?:{separator} *({COMMENT})?|\Z)"
    items = []
    for text, behind in re.findall(item, body, re.S):
        code = re.sub(COMMENT, "", text, flags=re.S).strip()
        others = re.findall(COMMENT, text, re.S)
        if code:
            items.append((code, sentence(behind or (others[-1] if others else ""))))
    return items


def variables_of(declaration: str, comment: str = "") -> list[Variable]:
    base, rest = re.sub(r"\bconst\b", "", declaration).replace("*", " * ").split(maxsplit=1)
    variables = []
    for declarator in rest.split(","):
        parts = re.fullmatch(r"([\s*]*)(\w+)(?:\[(\d+)\])?\s*", declarator)
        if parts is None:
            raise SystemExit(f"c_header: cannot read `{declaration}`")
        variables.append(Variable(parts[2], base, parts[1].count("*"), int(parts[3] or 0), comment))
    return variables


def read_header(text: str) -> Header:
    header = Header(handles=HANDLE.findall(text))
    for found in DEFINE.finditer(text):
        header.defines.append(Constant(found["name"], found["value"], sentence(found["above"])))
    for found in ENUM.finditer(text):
        constants = []
        for code, comment in items_of(found["body"], ","):
            name, value = code.split(" = ")
            constants.append(Constant(name, value, comment))
        header.enums.append(Enum(constants, sentence(found["above"])))
    for found in STRUCT.finditer(text):
        members = [one for item in items_of(found["body"], ";") for one in variables_of(*item)]
        header.structs[found["name"]] = Struct(found["name"], members, sentence(found["above"]))
    for result, name, listed in FUNCTION.findall(text):
        parameters = [] if listed == "void" else [variables_of(p)[0] for p in listed.split(",")]
        header.functions.append(Function(variables_of(f"{result} {name}")[0], parameters))
    return header
