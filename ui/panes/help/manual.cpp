#include "ui/panes/help/manual.h"

#include "ui/util/qt_text.h"
#include "ui/util/theme.h"
#include "ui/util/widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QDialog>
#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace sward::ui {
namespace {

constexpr int maxImageWidth = 720;

/// The URL fragment that links use for a heading.
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w\- ])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

QTextCharFormat styled(QTextCharFormat format, bool isCode) {
    if (format.isAnchor())
        format.setForeground(theme::accent);
    if (isCode || format.fontFixedPitch())
        format.setFont(theme::codeFont());
    return format;
}

/// After a code block, Qt's Markdown reader starts a table with an empty line, and loses the first heading's weight.
void repairFirstCell(const QTextTable& table) {
    const QTextTableCell cell = table.cellAt(0, 0);
    QTextCursor cursor = cell.firstCursorPosition();
    if (!cursor.atBlockEnd() || cursor == cell.lastCursorPosition())
        return;
    cursor.deleteChar();
    cursor.setPosition(cell.lastPosition(), QTextCursor::KeepAnchor);
    QTextCharFormat bold;
    bold.setFontWeight(QFont::Bold);
    cursor.mergeCharFormat(bold);
}

/// Displays an embedded Markdown page, and follows links to other pages and headings.
class ManualPage : public QTextBrowser {
public:
    ManualPage() {
        setObjectName("manualPage");
        setOpenLinks(false);
        document()->setDocumentMargin(24);
        connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            if (const QUrl url = source().resolved(link); url.scheme() == "qrc" && QFile::exists(":" + url.path()))
                setSource(url);
        });
    }

    /// Wraps around after the last match.
    void findNext(const QString& text) {
        if (!text.isEmpty() && !find(text)) {
            moveCursor(QTextCursor::Start);
            find(text);
        }
    }

    QVariant loadResource(int type, const QUrl& name) override {
        if (type != QTextDocument::ImageResource)
            return QTextBrowser::loadResource(type, name);
        QImage image(":/docs/images/" + name.fileName());
        if (image.isNull())
            return {};
        image = image.scaledToWidth(qRound(std::min(image.width(), maxImageWidth) * devicePixelRatioF()),
                                    Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatioF());
        return image;
    }

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType /*type*/) override {
        QTextBrowser::doSetSource(url.adjusted(QUrl::RemoveFragment), QTextDocument::MarkdownResource);
        applyStyles();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
            if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == url.fragment())
                verticalScrollBar()->setValue(qRound(document()->documentLayout()->blockBoundingRect(block).top()));
    }

private:
    // Qt does not apply style sheets to Markdown, so the formats are set directly.
    void applyStyles() {
        QTextCursor cursor(document());
        cursor.beginEditBlock();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat paragraph = block.blockFormat();
            const bool isCode = paragraph.hasProperty(QTextFormat::BlockCodeFence);
            if (paragraph.headingLevel() > 0) {
                paragraph.setTopMargin(paragraph.headingLevel() > 1 ? 22 : 0);
                paragraph.setBottomMargin(8);
            }
            paragraph.setLeftMargin(isCode ? 20 : paragraph.leftMargin());
            QTextCursor(block).setBlockFormat(paragraph);

            for (const QTextLayout::FormatRange& run : block.textFormats()) {
                cursor.setPosition(block.position() + run.start);
                cursor.setPosition(cursor.position() + run.length, QTextCursor::KeepAnchor);
                cursor.setCharFormat(styled(run.format, isCode));
            }
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setCellPadding(5);
                format.setTopMargin(10);
                format.setBottomMargin(10);
                format.setBorderCollapse(true);
                format.setBorderBrush(palette().mid());
                table->setFormat(format);
                repairFirstCell(*table);
            }
        }
        cursor.endEditBlock();
    }
};

/// Lists the pages in the order of the README's table. Each item stores its path in Qt::UserRole.
QListWidget* makePageList() {
    static const QRegularExpression row(R"(^\| \[(.+?)\]\((.+?\.md)\))", QRegularExpression::MultilineOption);
    QListWidget* pages = named("pages", new QListWidget);
    for (const QRegularExpressionMatch& match : row.globalMatch(readResourceText("README.md")))
        (new QListWidgetItem(match.captured(1), pages))->setData(Qt::UserRole, match.captured(2));
    pages->setFixedWidth(pages->sizeHintForColumn(0) + 24);
    return pages;
}

QString pathOf(const QListWidgetItem& row) {
    return row.data(Qt::UserRole).toString();
}

QDialog* makeManual(QWidget& window) {
    QDialog* manual = named("manualWindow", new QDialog(&window));
    manual->setWindowTitle("Sward Manual");
    QListWidget* pages = makePageList();
    auto* page = new ManualPage;
    QLineEdit* search = named("search", new QLineEdit);
    search->setPlaceholderText("Search");
    search->setFixedWidth(pages->width());

    makeRow({makeColumn({search, pages}), {page, 1}}, manual);
    manual->resize(QSize(1080, 820).boundedTo(manual->screen()->availableSize() - QSize(20, 50)));

    QObject::connect(pages, &QListWidget::currentItemChanged, page, [=](const QListWidgetItem* current) {
        if (current && page->source().path() != "/" + pathOf(*current))
            page->setSource("qrc:/" + pathOf(*current));
        page->findNext(search->text());
    });
    QObject::connect(page, &ManualPage::sourceChanged, pages, [pages](const QUrl& url) {
        for (int index = 0; index < pages->count(); ++index)
            if (url.path() == "/" + pathOf(*pages->item(index)))
                pages->setCurrentRow(index);
    });
    QObject::connect(search, &QLineEdit::textChanged, pages, [=](const QString& text) {
        for (int index = 0; index < pages->count(); ++index)
            pages->setRowHidden(index,
                                !readResourceText(pathOf(*pages->item(index))).contains(text, Qt::CaseInsensitive));
        for (int index = 0; index < pages->count() && pages->currentItem()->isHidden(); ++index)
            if (!pages->isRowHidden(index))
                pages->setCurrentRow(index);
        page->moveCursor(QTextCursor::Start);
        page->findNext(text);
    });
    QObject::connect(search, &QLineEdit::returnPressed, page, [=] { page->findNext(search->text()); });
    pages->setCurrentRow(0);
    return manual;
}

} // namespace

void showManual(QWidget& window) {
    auto* manual = window.findChild<QDialog*>("manualWindow");
    manual = manual ? manual : makeManual(window);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

} // namespace sward::ui
