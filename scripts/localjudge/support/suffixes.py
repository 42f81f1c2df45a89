"""Kinds of file, by their names. Source may be in a language that the judge lacks."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SOURCE = _words(
    """rs c cpp cc cxx c++ java py pyi ipynb go kt js mjs jsx ts tsx cs fs hs ml scala swift
    rb pl php lua pas d nim zig jl r dart sh bat"""
)
HEADERS = _words("h hh hpp hxx")
DOCUMENTS = _words(
    """md rst tex pdf htm html doc docx odt rtf xls xlsx png jpg jpeg gif svg
    log desc hint interaction"""
)
DATA = _words("txt csv json yml yaml xml")
COMPRESSED = _words("gz bz2 xz zst zip 7z rar")

_OTHER_COPIES = _words("tar tgz tbz2 txz md5 orig old tmp")
_BUILT = _words("gch o obj a so dll exe pdb class jar pyc")
_SETTINGS = _words("toml ini lock iml")
_PROJECT_FILES = _words("readme license licence copying makefile")


def suffix_of(name: str) -> str:
    """In lower case, and without its dot."""
    _, dot, suffix = name.rpartition("/")[2].rpartition(".")
    return suffix.lower() if dot else ""


def is_a_copy(name: str) -> bool:
    """An archive, a checksum or an earlier version of another file."""
    suffix = suffix_of(name)
    return suffix in COMPRESSED or suffix in _OTHER_COPIES or suffix.rstrip("0123456789") == "sha"


def is_neither_source_nor_data(name: str) -> bool:
    file = name.rpartition("/")[2].lower()
    if file.removesuffix(".txt") in _PROJECT_FILES or file == "thumbs.db":
        return True
    return any(suffix_of(name) in kind for kind in (HEADERS, DOCUMENTS, _BUILT, _SETTINGS))
