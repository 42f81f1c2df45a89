"""What a file's suffix says that it is. The source may be in a language that the judge lacks."""

import re

SOURCE = (
    "rs c cpp cc cxx c++ java py pyi ipynb go kt js mjs jsx ts tsx cs fs hs ml scala swift "
    "rb pl php lua pas d nim zig jl r dart sh bat"
)
HEADERS = "h hh hpp hxx"
BUILT = "gch o obj a so dll exe pdb class jar pyc"
DOCUMENTS = "md rst tex pdf htm html doc docx odt rtf xls xlsx png jpg jpeg gif svg log"
SETTINGS = "toml ini lock iml"
DATA = "txt csv json yml yaml xml"


def any_of(*groups: str) -> str:
    """A pattern for these suffixes, without the dot."""
    return "|".join(map(re.escape, " ".join(groups).split()))
