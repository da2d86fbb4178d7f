"""Reads a page as a person would: by its labels."""

import json
import re

import lxml.html
import pytest


class Markup:
    def __init__(self, element):
        self.element = element

    @classmethod
    def of(cls, response):
        assert response.status_code == 200
        return cls(lxml.html.fromstring(response.text).get_element_by_id("main"))

    @property
    def text(self):
        return " ".join(" ".join(self.element.itertext()).split())

    @property
    def links(self):
        return self.element.xpath(".//a/@href")

    def all(self, class_name):
        return [Markup(each) for each in self.element.find_class(class_name)]

    def one(self, class_name, starting=""):
        [found] = [each for each in self.all(class_name) if each.text.startswith(starting)]
        return found

    def fact(self, label):
        [value] = self.element.xpath(".//dt[.=$label]/following-sibling::dd", label=label)
        return Markup(value).text

    @property
    def readouts(self):
        """The first chart's values, by day and then by layer."""
        found = json.loads(self.element.xpath(".//@data-readouts")[0].replace("\xa0", " "))
        return {heading: dict(rows) for _, heading, rows in found}


def numbers(text):
    """Each one equals whatever it could be a rounding of."""
    text = re.sub(r"(\d+) h (\d+) min", lambda m: f"{int(m[1]) + int(m[2]) / 60:.4f}h", text)
    found = re.findall(r"(?<![\w.])([−+]?\d[\d,]*(?:\.(\d+))?)(h?)", text)
    return [
        pytest.approx(
            float(digits.replace(",", "").replace("−", "-")),
            # The tools round too, to two decimals.
            abs=0.005 + (1 / 120 if hours else 0.5 / 10 ** len(decimals)),
        )
        for digits, decimals, hours in found
    ]
