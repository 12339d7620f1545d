"""Are these rules fair, and is bluffing worth it under them?"""
