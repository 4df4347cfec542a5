"""All that an optimiser's module needs, in one import: the setting, and the lemmas to interpret."""

from lemmas.adaptive.bias_correction import *
from lemmas.adaptive.energy import *
from lemmas.adaptive.late_correction import *
from lemmas.adaptive.potentials import *
from lemmas.adaptive.preconditioning import *
from lemmas.adaptive.regret import *
from lemmas.adaptive.setting import *
