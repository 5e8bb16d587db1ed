"""What reading a zip file can raise."""

import zipfile
import zlib

# A password raises RuntimeError, and a garbled name or offset ValueError.
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
