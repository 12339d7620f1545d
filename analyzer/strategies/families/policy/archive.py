"""Arrays in a NumPy `.npz` archive, which is written the same anywhere and read with care."""

import io
import zipfile
from collections.abc import Mapping

import numpy as np

LARGEST_FILE = 2 * 10**6


def archive_of(arrays: Mapping[str, np.ndarray]) -> bytes:
    """The content of an archive, with no date or other sign of where it was made."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, array in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")
            entry.create_system = 3
            with archive.open(entry, "w") as file:
                np.lib.format.write_array(file, array, allow_pickle=False)
    return content.getvalue()


def read_array(archive: zipfile.ZipFile, name: str, dtype: type) -> np.ndarray:
    """Read one array of the archive. Unlike `numpy.load`, this trusts no size in its header."""
    entry = archive.getinfo(f"{name}.npy")
    # The archive's sizes may be false, and Python can bound the unpacking of only these two.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in a way that NumPy does not use")
    with archive.open(entry) as packed:
        file = io.BytesIO(packed.read(LARGEST_FILE))
    np.lib.format.read_magic(file)
    shape, by_column, found = np.lib.format.read_array_header_1_0(file)
    if found != dtype:
        raise ValueError(f"{name} holds {found}, not {np.dtype(dtype)}")
    return np.frombuffer(file.read(), dtype).reshape(shape, order="F" if by_column else "C")
