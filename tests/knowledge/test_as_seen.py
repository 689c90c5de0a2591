"""A file gives what a person sees on its page, and nothing that is hidden from them."""

import zipfile
from datetime import date, time, timedelta
from io import BytesIO

import docx
import openpyxl
import pptx
import pypdfium2
import pytest
import xlwt
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font, PatternFill
from openpyxl.styles.colors import Color
from PIL import Image, ImageDraw, ImageFont
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.util import Inches

from tests.knowledge.documents import pdf, read, saved, texts
from yingda.answerers.knowledge.readers import read_chunks
from yingda.answerers.knowledge.readers.pages import ocr
from yingda.errors import BadInput

W = nsdecls("w")


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


def test_hidden_and_struck_out_cells():
    changed = CellRichText(TextBlock(InlineFont(strike=True), "5"), "10元")
    book, sheet = workbook(["商品", "进价", "底价", "售价"], ["杯", 1, 2, changed], ["停售", 1, 2, 3], ["伞", 1, 2, 9])
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet.row_dimensions[3].hidden = True
    sheet["D4"].font = Font(strike=True)
    for state in ("hidden", "veryHidden"):
        book.create_sheet(state).append(["成本", 59])
        book[state].sheet_state = state
    assert texts("a.xlsx", saved(book)) == ["商品：杯；售价：10元", "商品：伞"]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.15, "0%", "15%"),
        (0.085, "0.0%", "8.5%"),
        (224.86999999999998, "General", "224.87"),
        (13800138000123, "General", "13800138000123"),
        (1234.5, '"¥"#,##0.00', "¥1,234.50"),
        (5, '0"元/斤"', "5元/斤"),
        (571, "0000", "0571"),
        (date(2026, 3, 1), 'm"月"d"日" [$-804]aaaa', "3月1日 星期日"),
        (date(2026, 3, 1), "mm-dd-yy", "2026-03-01"),
        (time(9, 30), "h:mm", "9:30"),
        (timedelta(hours=36), "[h]:mm", "36:00"),
        (123456, '0!.0,"万!"', "12.3万!"),
        (30, 'G/通用格式"天"', "30天"),
        ("张三", '@"老师"', "张三老师"),
        ("面议", '0.00"元"', "面议"),
    ],
)
def test_a_number_is_written_as_its_format_shows_it(value, code, shown):
    book, sheet = workbook(["项目", "说明"], ["甲", value])
    sheet["B2"].number_format = code
    assert texts("a.xlsx", saved(book)) == [f"项目：甲；说明：{shown}"]


def test_a_cell_in_the_colour_of_its_background_is_unseen():
    book, sheet = workbook(["商品", "售价", "进价"], ["杯", 89, 59], ["伞", 39, 21])
    for cell in sheet[1]:
        cell.font, cell.fill = Font(color="FFFFFF"), PatternFill("solid", fgColor=Color(theme=4))
    sheet["C2"].font, sheet["C3"].font = Font(color="FFFFFF"), Font(color=Color(theme=0))
    assert texts("a.xlsx", saved(book)) == ["商品：杯；售价：89", "商品：伞；售价：39"]


def test_a_formula_with_no_saved_result_is_named():
    book, _ = workbook(["商品", "单价", "两件"], ["杯", 9, "=B2*2"])
    omissions = []
    read_chunks("a.xlsx", saved(book), omissions.append)
    assert "such as C2" in omissions[0]


def test_an_old_workbook_is_read_in_the_same_way():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for top, row in enumerate([["商品", "进价", "提成", "售价"], ["杯", 1], ["停售", 2]]):
        for left, value in enumerate(row):
            sheet.write(top, left, value)
    sheet.write(1, 2, 0.15, xlwt.easyxf(num_format_str="0%"))
    sheet.write_rich_text(1, 3, [("5", xlwt.easyfont("struck_out on")), "10元"])
    sheet.col(1).hidden = sheet.row(2).hidden = True
    assert texts("a.xls", saved(book)) == ["商品：杯；提成：15%；售价：10元"]


def test_merged_values_titles_and_a_second_table():
    rows = [["价目表"], ["房型", "平日", "周末"], ["单间", 100], ["套房", 200, 300], [], ["项目", "费用"], ["洗衣", 20]]
    book, sheet = workbook(*rows)
    for cells in ("A1:C1", "B3:C3"):
        sheet.merge_cells(cells)
    assert read("a.xlsx", saved(book)) == [
        ("价目表", "房型：单间；平日：100；周末：100"),
        ("价目表", "房型：套房；平日：200；周末：300"),
        ("价目表", "项目：洗衣；费用：20"),
    ]


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ("保温杯,89元,现货\n雨伞,39元,现货", ["保温杯；89元；现货", "雨伞；39元；现货"]),
        ("张伟,财务部,经理\n李娜,人事部,专员", ["张伟；财务部；经理", "李娜；人事部；专员"]),
        ("名医,所在医院\n李娜,协和医院", ["名医：李娜；所在医院：协和医院"]),
        ("城,特产(省)\n杭州,茶叶(浙)", ["城：杭州；特产(省)：茶叶(浙)"]),
        ("保温杯,89\n雨伞,39", ["保温杯：89", "雨伞：39"]),
        ("店名,青竹书店\n地址,东街\n电话,1234", ["店名：青竹书店", "地址：东街", "电话：1234"]),
        ("店,2025,2026\n甲,1,2", ["店：甲；2025：1；2026：2"]),
        ("车型,1小时,2小时\n轿车,5元,8元", ["车型：轿车；1小时：5元；2小时：8元"]),
        ("```csv\n型号,价\n甲,1\n```\n", ["型号：甲；价：1"]),
    ],
)
def test_the_first_row_is_a_header_only_if_it_is_unlike_the_others(table, rows):
    assert texts("a.csv", table) == rows


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize(
    "old",
    [
        "<del>299</del>",
        '<span style="text-decoration: line-through">299</span>',
        '<span style="DISPLAY: none">299</span>',
        '<i style="visibility:hidden">299</i>',
        "<!-- 299 -->",
        '<font color="#FFF">299</font>',
        '<span style="position: absolute; left: -9999px">299</span>',
    ],
)
def test_markup_that_hides_or_strikes_out(name, old):
    assert texts(name, f"现价{old}199元，面积10<sup>2</sup>米。") == ["现价199元，面积10²米。"]


def test_a_style_sheet_and_markdowns_own_marks():
    style = "<style>/* x */.was,p#cost{display:none}@media print{.now{display:none}}</style>"
    assert texts("a.html", f'{style}<p>价<b class="a was">2</b><b class="now">1</b>。<p id="cost">3') == ["价1。"]
    assert texts("a.md", "价~~299元。~~199元，9:00~18:00。\n1. 甲\n1. 乙") == ["价199元，9:00~18:00。\n1. 甲\n2. 乙"]


@pytest.mark.parametrize(
    ("style", "shown"),
    [
        (".price .old { text-decoration: line-through }", "价1。"),
        ("p > b:first-child, b::after { display: none }", "价1。"),
        ("b.now { display: inline } b { display: none }", "价1。"),
        ("b.old { display: inline } .old { display: none !important }", "价1。"),
        (".old { color: white }", "价1。"),
        (".old { color: white } p { background: navy }", "价21。"),
        (".old:hover, .other .old, .old::before { display: none }", "价21。"),
    ],
)
def test_a_pages_rules_apply_as_in_a_browser(style, shown):
    page = f'<style>{style}</style><p class="price">价<b class="old">2</b><b class="now">1</b>。'
    assert texts("a.html", page) == [shown]


def test_styles_that_are_nested_without_end_are_refused():
    with pytest.raises(BadInput, match="nested too deep"):
        texts("a.html", f'<p style="color: {"(" * 5000}">甲')


def test_a_tag_in_markdown_hides_the_paragraphs_inside_it():
    assert read("a.md", "# 规定\n\n可带宠物。\n\n<div hidden>\n\n底价五十。\n\n</div>\n") == [("规定", "可带宠物。")]


def test_word_text_that_leaves_no_mark():
    document = docx.Document()
    paragraph = document.add_paragraph("押金")
    paragraph.add_run("9").font.size = docx.shared.Pt(1)
    paragraph.add_run("8").font.highlight_color = docx.enum.text.WD_COLOR_INDEX.BLACK
    paragraph.add_run("50元。").font.highlight_color = docx.enum.text.WD_COLOR_INDEX.YELLOW
    cells = document.add_table(1, 3, "Table Grid").rows[0].cells
    for cell, text in zip(cells, ("电话", "1234", "底价"), strict=True):
        cell.paragraphs[0].add_run(text).font.color.rgb = docx.shared.RGBColor(*[255 * (text != "1234")] * 3)
    cells[0]._tc.get_or_add_tcPr().append(parse_xml(f'<w:shd {W} w:val="clear" w:fill="224488"/>'))
    assert texts("a.docx", saved(document)) == ["押金50元。", "电话：1234"]


def test_word_text_that_is_hidden_struck_out_or_deleted():
    document = docx.Document()
    document.styles.add_style("内部", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.styles.add_style("更内部", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["内部"]
    document.add_paragraph("底价是一元。", "更内部")
    paragraph = document.add_paragraph("年假有")
    for look in ("strike", "double_strike", "hidden"):
        setattr(paragraph.add_run("5").font, look, True)
    paragraph.add_run("6").font.color.rgb = docx.shared.RGBColor(255, 255, 255)
    paragraph._p.append(parse_xml(f"<w:del {W}><w:r><w:delText>7</w:delText></w:r></w:del>"))
    paragraph.add_run("10天，房间20m").font.strike = False
    paragraph.add_run("2").font.superscript = True
    assert texts("a.docx", saved(document)) == ["年假有10天，房间20m²"]


def test_word_numbering_in_a_style_goes_on_across_lists_and_restarts_where_it_is_told():
    document = docx.Document()
    numbering = document.part.numbering_part.element
    level = '<w:lvl w:ilvl="0"><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="第%1条"/></w:lvl>'
    numbering.append(parse_xml(f'<w:abstractNum {W} w:abstractNumId="90">{level}</w:abstractNum>'))
    first, second, restarted = (numbering.add_num(90) for _ in range(3))
    restarted.add_lvlOverride(0).add_startOverride(7)
    style = document.styles.add_style("条款", WD_STYLE_TYPE.PARAGRAPH)
    style.element.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = first.numId
    for text, series in zip("甲乙丙丁戊", (None, None, second, restarted, restarted), strict=True):
        paragraph = document.add_paragraph(style=style)
        paragraph.add_run(f"{text}。").font.strike = text == "乙"
        if series is not None:
            paragraph._p.pPr.get_or_add_numPr().get_or_add_numId().val = series.numId
    assert texts("a.docx", saved(document)) == ["第一条 甲。", "第三条 丙。", "第七条 丁。", "第八条 戊。"]


def test_a_dangling_link_does_no_harm_and_bold_lines_are_headings():
    document = docx.Document()
    document.add_paragraph("欢迎，请坐")
    document.add_paragraph().add_run("住宿").bold = True
    document.add_paragraph("每晚380元")
    link = b'<Relationship Id="x" Type="x/image" Target="../NULL"/></Relationships>'
    with zipfile.ZipFile(BytesIO(saved(document))) as whole, zipfile.ZipFile(damaged := BytesIO(), "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, whole.read(name).replace(b"</Relationships>", link))
    assert read("a.docx", damaged.getvalue()) == [("", "欢迎，请坐"), ("住宿", "每晚380元")]


def test_slides():
    deck = pptx.Presentation()
    for title in ("价格", "底价"):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, "年卡999元"
    slide.element.set("show", "0")
    slide = deck.slides[0]
    slide.notes_slide.notes_text_frame.text = "可以打折"
    slide.shapes.add_textbox(deck.slide_width + 9, 0, 99, 99).text = "草稿"
    old = slide.placeholders[1].text_frame.paragraphs[0].add_run()
    old.text = "1299元"
    old.font._rPr.set("strike", "sngStrike")
    table = slide.shapes.add_table(2, 3, 0, deck.slide_height - 999, 999, 999).table
    for cell, text in zip(table.iter_cells(), ["课程", "平日", "周末", "瑜伽", "80元", ""], strict=True):
        cell.text = text
    table.cell(1, 1).merge(table.cell(1, 2))
    assert read("a.pptx", saved(deck)) == [("价格", "年卡999元"), ("价格", "课程：瑜伽；平日：80元；周末：80元")]


def blank_slide():
    deck = pptx.Presentation()
    return deck, deck.slides.add_slide(deck.slide_layouts[6])


@pytest.mark.parametrize("side_by_side", [True, False])
def test_text_boxes_are_read_card_by_card(side_by_side):
    deck, slide = blank_slide()
    for card, lines in enumerate([("月卡", "199元", "每周两节团课"), ("年卡", "1599元", "可以停卡两个月")]):
        for line, text in enumerate(lines):
            x, y = (card, line) if side_by_side else (line, card)
            slide.shapes.add_textbox(Inches(3 * x), Inches(y), Inches(2), Inches(0.5)).text = text
    assert texts("a.pptx", saved(deck)) == ["月卡；199元；每周两节团课", "年卡；1599元；可以停卡两个月"]


def test_a_charts_percentages_and_smart_art():
    deck, slide = blank_slide()
    figures = CategoryChartData(number_format="0%")
    figures.categories = ["东区店"]
    figures.add_series("续卡率", [0.15])
    slide.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 99, 99, figures)
    diagram = "http://schemas.openxmlformats.org/drawingml/2006/diagram"
    spaces = f'xmlns:d="{diagram}" {pptx.oxml.ns.nsdecls("a", "r")}'
    steps = (
        f"<d:dataModel {spaces}><d:pt><d:t><a:p><a:r><a:t>先预约，再到店。</a:t></a:r></a:p></d:t></d:pt></d:dataModel>"
    )
    part = Part(PackURI("/ppt/diagrams/data1.xml"), "application/xml", deck.part.package, steps.encode())
    [graphic] = slide.shapes.add_table(1, 1, 0, Inches(3), 99, 99).element.xpath(".//a:graphicData")
    graphic[:] = [pptx.oxml.parse_xml(f'<d:relIds {spaces} r:dm="{slide.part.relate_to(part, diagram)}"/>')]
    graphic.set("uri", diagram)
    assert texts("a.pptx", saved(deck)) == ["项目：东区店；续卡率：15%", "先预约，再到店。"]


def cells(rows, top=700):
    return [(55 + 80 * x, top - 20 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row) if text]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_pdf_table_keeps_its_header_on_the_next_page(ruled):
    grid = [f"{50 + 80 * x} {694 - 20 * y} 80 20 re S" for x in range(3) for y in range(2)] * ruled
    first = cells([["产品", "零售价", "批发价"], ["青竹", "200", "150"]])
    second = cells([["丹枫", "438", "320"], ["玉兰", "", "340"]])
    assert texts("a.pdf", pdf(first + grid, second + grid)) == [
        "产品：青竹；零售价：200；批发价：150",
        "产品：丹枫；零售价：438；批发价：320",
        "产品：玉兰；批发价：340",
    ]


@pytest.mark.parametrize(
    ("second", "row"),
    [
        (cells([["丹枫", "438", "320"]]), "产品：丹枫；零售价：438；批发价：320"),
        ([(55, 725, "（续表）"), *cells([["丹枫", "438", "320"]])], "产品：丹枫；零售价：438；批发价：320"),
        (cells([["项目", "时长", "费用"], ["安装", "2小时", "50"]]), "项目：安装；时长：2小时；费用：50"),
    ],
    ids=["one row", "a caption", "another table"],
)
def test_what_follows_a_table_past_a_header_and_a_footer(second, row):
    first = cells([["产品", "零售价", "批发价"], ["青竹", "200", "150"]])
    margins = [[(55, 780, "青禾公司"), (280, 30, f"Page {number} of 2")] for number in (1, 2)]
    assert texts("a.pdf", pdf(first + margins[0], second + margins[1])) == ["产品：青竹；零售价：200；批发价：150", row]


def test_struck_words_leave_no_gap_in_their_line():
    assert texts("a.pdf", pdf([(50, 700, "满二百九十九元包邮。"), "60 704 m 80 704 l S"])) == ["满九十九元包邮。"]


@pytest.mark.parametrize("drawn_across", [False, True])
def test_a_paragraph_goes_on_in_the_next_column(drawn_across):
    text = "读者凭有效证件办理借书证，借期为三十天。图书逾期未还的，自到期次日起计算滞纳金，缴清之后方可继续借阅。"
    lines = [(50 + 160 * (n // 2), 700 - 15 * (n % 2), text[14 * n : 14 * n + 14]) for n in range(4)]
    lines.sort(key=lambda line: -line[1] * drawn_across)
    assert read("a.pdf", pdf([(170, 750, "借阅规则", "/F 18 Tf"), *lines])) == [("借阅规则", text)]


@pytest.mark.parametrize(
    "unseen",
    [
        [(0, 0, "禁止外传", "0.7 0.7 -0.7 0.7 60 690 Tm")],
        [(50, 690, "禁止外传", "0.85 g /F 40 Tf")],
        [(50, y, "禁止外传", "0.8 g") for y in (600, 500, 400)],
        [(50, 600, "底价五十", "1 g")],
        [(50, 600, "底价五十", "3 Tr")],
        [(700, 600, "底价五十")],
        [(50, 600, "原价五十"), "50 604 m 90 604 l S"],
        [(50, 600, "底价五十"), "45 595 60 20 re f"],
    ],
    ids=["slanted", "large and pale", "tiled", "white", "invisible", "off the page", "struck", "blacked out"],
)
def test_watermarks_and_unseen_text_in_a_pdf(unseen):
    assert texts("a.pdf", pdf([(50, 700, "夜班补贴为每次120元。"), *unseen])) == ["夜班补贴为每次120元。"]


def test_scanned_pages_among_others_are_named_when_there_is_no_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    document = pypdfium2.PdfDocument(pdf([(50, 700, "九点开门。")]))
    document.import_pages(pypdfium2.PdfDocument(picture("pdf")))
    omissions = []
    assert [chunk.text for chunk in read_chunks("a.pdf", saved(document), omissions.append)] == ["九点开门。"]
    assert "were skipped: 2." in omissions[0]


def test_radicals_that_stand_for_characters():
    assert texts("a.txt", "⻄⻔的⻋位很⻓，⼈⼾⻘⻩。") == ["西门的车位很长，人户青黄。"]


def picture(kind):
    image = Image.new("RGB", (480, 120), "white")
    ImageDraw.Draw(image).text((20, 40), "Parking costs 15 yuan.", "black", ImageFont.load_default(32))
    image.save(file := BytesIO(), kind)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_a_scan_is_read_with_ocr_or_the_refusal_names_the_extra(kind, monkeypatch):
    assert texts(f"a.{kind}", picture(kind)) == ["Parking costs 15 yuan."]
    monkeypatch.setattr(ocr, "is_installed", lambda: False)
    with pytest.raises(BadInput, match=r"\[ocr\]"):
        texts(f"a.{kind}", picture(kind))


@pytest.mark.parametrize("first_line", [677, 670], ids=["centred", "from the top"])
def test_a_cell_that_wraps_in_a_table_with_no_lines(first_line):
    rows = cells([["商品", "售价", "备注"]]) + cells([["毛巾", "20"]], 670) + cells([["水杯", "35", "现货"]], 635)
    wrapped = [(215, first_line, "纯棉材质，"), (215, first_line - 14, "可以刺绣")]
    assert texts("a.pdf", pdf(rows + wrapped))[0] == "商品：毛巾；售价：20；备注：纯棉材质，可以刺绣"
