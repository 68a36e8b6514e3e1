"""A page of a PDF, drawn to pixels."""

from PIL import Image

from mazesmith.core.errors import InputError, OptionError, counted

_SIDE = 2400  # pixels: about 200 dpi on A4
_HEAD = 1024  # bytes, within which the signature comes


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:_HEAD]


def pdf_page(data: bytes, name: str, page: int | None) -> tuple[Image.Image, tuple[str, ...]]:
    """Draw a page as RGBA. Pages count from 1. With none given it is the first, with any note."""
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
        try:
            count = len(document)
            if page and page > count:
                pages = counted(count, "page")
                raise OptionError.about(
                    "There is no --page={} in {}: it has {}.", page, name, pages
                )
            document.init_forms()
            sheet = document[(page or 1) - 1]
            picture = sheet.render(scale=_SIDE / max(sheet.get_size())).to_pil().convert("RGBA")
        finally:
            document.close()
    except (pypdfium2.PdfiumError, ValueError, ZeroDivisionError) as error:
        if isinstance(error, OptionError):
            raise
        if "password" in str(error):
            raise InputError(f"{name} has a password. Save a copy without one.") from None
        raise InputError(f"The PDF {name} is damaged or cut short. Save it again.") from None
    if page is None and count > 1:
        return picture, (f"Read the first of the {count} pages of {name}.",)
    return picture, ()
