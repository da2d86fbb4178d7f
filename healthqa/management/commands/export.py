from healthqa.management.writing_files import FileCommand
from healthqa.spreadsheets import write_spreadsheets


class Command(FileCommand):
    help = "Writes your days, sets, workouts, foods, plan and conversations as a zip of CSV files."
    write = staticmethod(write_spreadsheets)
    done = "Exported"
