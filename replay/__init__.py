"""What should have happened: the audit, its rule books, and a dealer that follows them.

The public names are listed in `__init__.pyi`. Each is imported when first used, so that a command
pays only for what it needs. All else in this package is internal.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
