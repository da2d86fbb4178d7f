from healthqa.management.writing_files import FileCommand
from healthqa.store import backup


class Command(FileCommand):
    help = "Writes everything stored, except keys and signed-in devices, to one file."
    write = staticmethod(backup.write)
    done = "Backed up"
