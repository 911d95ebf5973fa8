"""`.svg`: the current moment with its notes."""

from grodby_nb.files import still
from grodby_nb.files.exports.pictures import picture, with_credit
from grodby_nb.files.exports.study import Study
from grodby_nb.files.layered import with_layers
from grodby_nb.scene import svg

_WIDTH = 960


def render(study: Study) -> bytes:
    here = study.match.here
    scene = with_layers(picture(study, here), study.sight(here), study.layering)
    scene = with_credit(study, still.with_comment(scene, study.notes(here)))
    return svg.picture(scene, study.presenter.status(study.sight(here)), _WIDTH).encode()
