"""The yardstick: lxml reads every element of a zipped export and stores nothing."""

import sys
from zipfile import ZipFile

from lxml import etree


def count_records(path: str, member: str) -> int:
    records = 0
    with ZipFile(path) as archive, archive.open(member) as xml:
        for _, element in etree.iterparse(xml, tag="Record"):
            records += 1
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]
    return records


if __name__ == "__main__":
    print(count_records(*sys.argv[1:]))
