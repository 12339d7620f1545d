"""What there is to draw of each command's result.

Nothing here uses pyplot or changes Matplotlib's settings, so drawing is safe in notebooks and
threads.
"""

from analyzer.backend import import_matplotlib

import_matplotlib()
