import re

from msgspec.structs import replace

from schedviz.analysis.comparison.markdown import to_markdown
from schedviz.cluster.messages import Notice
from tests.analysis.comparison.pairs import PACKING, SHOP, compared
from tests.builders import config


def test_text_from_the_input_stays_text_and_the_comment_fits():
    odd = "x` | <img src=x> @team [a](http://b) #1\n# title " + "\N{CJK UNIFIED IDEOGRAPH-4E00}" * 5000
    plain = compared(SHOP, config(profiles=[PACKING]), seeds=2)
    text = to_markdown(
        replace(
            plain,
            moved=[replace(plain.moved[0], pod=odd, from_=odd, to=odd)] * 200,
            workloads=[replace(plain.workloads[0], workload=odd)] * 200,
            warnings=[Notice("odd", odd)] * 200,
        )
    )
    outside_code = re.sub(r"`[^`\n|]*`", "", text)

    assert not re.search(r"`|<img|@team|http|#1|# title", outside_code)
    assert len(text.encode()) < 65_536
    assert text.count(" more.") == 3
