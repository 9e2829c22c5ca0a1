"""The part of Python's standard library, and of the other libraries, that the site ships."""

from tools.archives import Files

# The page has no use for these, and their submodules: they serve a terminal, a server, mail or
# another operating system, or stand in for a part in C that Pyodide has.
# tests/tools/test_stdlib.py checks every import of what ships against them.
LEFT_OUT = (
    "__hello__", "__phello__", "_pydatetime", "_pyio", "_pyrepl", "antigravity", "asyncio.__main__",
    "asyncio.proactor_events", "asyncio.tools", "asyncio.windows_events", "asyncio.windows_utils",
    "bdb", "cProfile", "cmd", "code", "compileall", "concurrent.futures.interpreter",
    "concurrent.futures.process", "concurrent.interpreters", "configparser", "ctypes", "doctest",
    "email._header_value_parser", "email.contentmanager", "email.headerregistry", "email.mime",
    "email.policy", "filecmp", "fileinput", "ftplib", "getpass", "http", "imaplib", "json.__main__",
    "json.tool", "logging.config", "logging.handlers", "mailbox", "mimetypes", "modulefinder",
    "multiprocessing", "netrc", "optparse", "pdb", "pickletools", "plistlib", "poplib", "profile",
    "pstats", "pty", "pyclbr", "pydoc", "pydoc_data", "sched", "shelve", "smtplib", "socketserver",
    "sqlite3", "symtable", "sysconfig.__main__", "tabnanny", "this", "timeit", "trace", "unittest",
    "urllib.request", "urllib.robotparser", "wave", "wsgiref", "xml", "xmlrpc", "zipapp",
    "zoneinfo",
    "cattr", "cattrs.preconf", "jinja2.ext", "pyodide.console",
    "micropip._compat._compat_not_in_pyodide",
    "micropip._vendored.packaging.src.packaging.metadata",
)  # fmt: skip
# The codecs of other alphabets. Zip files need cp437.
_OTHER_CODECS = (
    "big5", "cp0", "cp1", "cp42", "cp5", "cp7", "cp8", "cp9", "euc_", "gb", "hp_", "hz", "iso",
    "johab", "koi8", "kz", "mac_", "palmos", "ptcp", "shift_jis", "tis_",
)  # fmt: skip


def module_of(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def is_left_out(module: str) -> bool:
    package, _, name = module.partition(".")
    if package == "encodings":
        return name.startswith(_OTHER_CODECS)
    return any(f"{module}.".startswith(f"{each}.") for each in LEFT_OUT)


def shipped(library: Files) -> Files:
    return {path: data for path, data in library.items() if not is_left_out(module_of(path))}
