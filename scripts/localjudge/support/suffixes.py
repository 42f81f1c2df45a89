"""Patterns for kinds of file, by suffix. Source may be in a language that the judge lacks."""

SOURCE = (
    r"rs|c|cpp|cc|cxx|c\+\+|java|py|pyi|ipynb|go|kt|js|mjs|jsx|ts|tsx|cs|fs|hs|ml|scala|swift"
    "|rb|pl|php|lua|pas|d|nim|zig|jl|r|dart|sh|bat"
)
HEADERS = "h|hh|hpp|hxx"
DOCUMENTS = "md|rst|tex|pdf|html?|docx?|odt|rtf|xlsx?|png|jpe?g|gif|svg|log|desc|hint|interaction"
DATA = "txt|csv|json|ya?ml|xml"
COPIES = r"t?gz|t?bz2|t?xz|zst|zip|tar|7z|rar|md5|sha\d*|orig|old|tmp"
_BUILT = "gch|o|obj|a|so|dll|exe|pdb|class|jar|pyc"
_SETTINGS = "toml|ini|lock|iml"

NEITHER_SOURCE_NOR_DATA = (
    r"(readme|licen[cs]e|copying|makefile)(\.txt)?|thumbs\.db"
    rf"|.*\.({HEADERS}|{DOCUMENTS}|{_BUILT}|{_SETTINGS})"
)
"""For a whole name."""
