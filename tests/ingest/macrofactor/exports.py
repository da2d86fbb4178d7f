from ingest.export_file import ExportFile
from ingest.macrofactor.reader import read
from tests.support.export_files import PARIS
from tests.support.samples import FIXTURES

FOLDER = FIXTURES / "macrofactor"


def fixture(name):
    return read(ExportFile(FOLDER / name, PARIS))
