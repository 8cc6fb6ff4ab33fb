"""Runs the UTF-8 copy of a script as if it stood in the user's folder."""

import os
import sys

sys.path[0] = os.environ["BOUTON_SOURCE_FOLDER"]
__file__ = os.path.join(os.path.dirname(__file__), "main.py")
with open(__file__, "rb") as _copy:
    exec(compile(_copy.read(), __file__, "exec"))
