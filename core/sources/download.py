"""Downloads one source."""

import re
from pathlib import Path

from core.errors import SourceError
from core.paths import cache_folder
from core.sources.recipe import Source

_ERROR_PAGE = re.compile(rb"(?is)(\xef\xbb\xbf)?\s*(<|\{\s*\"|(fatal |database )?error\b|warning\b)")


def download(source: Source, path: Path) -> None:
    """The file appears at `path` only once it is whole, and is not an error page."""
    import pooch
    from requests import HTTPError, RequestException

    def fetch(url: str, partial: str, _pooch: object) -> None:
        pooch.HTTPDownloader(timeout=120, chunk_size=1 << 20)(url, partial, None)
        with Path(partial).open("rb") as file:
            start = file.read(4096)
        if _ERROR_PAGE.match(start) or (start.isascii() and b"\n" not in start.strip() and len(start) < 4096):
            raise SourceError(
                f"the server sent a message in place of data ({start[:60].decode(errors='replace')!r})"
            )

    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(source.url, source.sha256, path.name, path.parent, downloader=fetch)
    except HTTPError as error:
        raise SourceError(
            f"the server answered {getattr(error.response, 'status_code', 'with an error')}"
        ) from error
    except RequestException as error:
        raise SourceError(f"the connection failed or was cut ({type(error).__name__})") from error
    except ValueError as error:
        raise SourceError("it does not have the recipe's sha256") from error


def set_aside_download(path: Path) -> Path:
    """Renames a download that proved unusable, so that the next run fetches it anew. Returns where it is."""
    if cache_folder("downloads") not in path.parents or not path.exists():
        return path
    return path.replace(path.with_name(f"{path.name}.rejected"))
