"""Are these rules fair, and is bluffing worth it under them?"""

from analyzer.studies.audit.study import Audit

__all__ = ["Audit"]
