"""`.svg`: the current moment with its notes."""

from grodby_nb.files import still
from grodby_nb.files.exports.pictures import picture, with_credit
from grodby_nb.files.exports.study import Study
from grodby_nb.scene import svg

_WIDTH = 960


def render(study: Study) -> bytes:
    here = study.match.here
    scene = with_credit(study, still.with_comment(picture(study, here), here.annotation))
    return svg.picture(scene, study.presenter.status(study.sight(here)), _WIDTH).encode()
