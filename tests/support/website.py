"""A site that `elobot site` wrote, read as a visitor would."""

import posixpath
from html.parser import HTMLParser
from urllib.parse import urldefrag

BLOCKS = {"h1", "h2", "p", "tr", "li", "div", "section", "article", "nav", "figcaption"}
INLINE = {"a", "b", "bdi"}


class Page(HTMLParser):
    """`lines` has the text of each heading, paragraph, row and item."""

    def __init__(self, site, address):
        super().__init__()
        self.site, self.address = site, address
        self.tags, self.attributes, self.ids, self.links = set(), set(), set(), []
        self._text, self._link = "", None
        self.feed((site.folder / address).read_text(encoding="utf-8"))
        self.lines = [" ".join(line.split()) for line in self._text.split("\n") if line.strip()]

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self.attributes.update(attributes)
        self.ids.add(attributes.get("id"))
        if tag not in INLINE and attributes.get("class") != "unsure":
            self._text += "\n" if tag in BLOCKS else " "
        if target := attributes.get("href") or attributes.get("src"):
            self._link = [target, ""]
            self.links.append(self._link)

    def handle_endtag(self, tag):
        if tag in ("a", "head"):
            self._link = None

    def handle_data(self, data):
        self._text += data.replace("\n", " ")
        if self._link:
            self._link[1] += data

    def __contains__(self, words):
        return words in " ".join(self.lines)

    def __repr__(self):
        return "\n".join(self.lines)

    def resolve(self, target):
        path, fragment = urldefrag(target)
        joined = posixpath.join(posixpath.dirname(self.address), path) if path else self.address
        return posixpath.normpath(joined), fragment

    def follow(self, words):
        """The first link that says just this, or else the first that says it at all."""
        found = sorted(self.links, key=lambda link: link[1].strip() != words)
        return self.site[self.resolve(next(to for to, text in found if words in text))[0]]


class Site:
    def __init__(self, folder):
        self.folder = folder
        paths = [path for path in folder.rglob("*") if path.is_file()]
        self.files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        self.addresses = {name for name in self.files if not name.startswith(".")}

    def __getitem__(self, address):
        return Page(self, address)

    @property
    def home(self):
        return self["index.html"]

    def walk(self):
        """Every page, having checked that each link resolves, and that each file is linked to.

        Only a bookmark leads to a page that has moved.
        """
        pages = {name: self[name] for name in self.addresses if name.endswith(".html")}
        reached, waiting = {"index.html"}, ["index.html"]
        while waiting:
            page = pages[waiting.pop()]
            for target, _ in page.links:
                address, fragment = page.resolve(target)
                assert address in self.addresses, f"{page.address} links to {target}"
                assert not fragment or fragment in pages[address].ids, f"{page.address}: {target}"
                if address not in reached and address in pages:
                    waiting.append(address)
                reached.add(address)
        moved = {name for name, page in pages.items() if "This page has moved" in page}
        assert reached | moved == self.addresses, self.addresses - reached
        return list(pages.values())


def publish(elobot, club, folder):
    elobot("site", "--server", club.guild.id, "--output", folder)
    return Site(folder)
