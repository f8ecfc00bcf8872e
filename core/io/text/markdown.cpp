#include "core/io/text/markdown.h"

#include "core/io/text/formula_masking.h"
#include "core/io/text/formula_scanner.h"

#include <QHash>

#include <md4c.h>

#include <algorithm>
#include <utility>

namespace basislab {
namespace {

/// Returns the character of a numeric or basic named `entity`, or else `entity` itself.
QString decodeEntity(const QString& entity) {
    static const QHash<QString, QString> namedEntities{
        {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&nbsp;", QString(QChar::Nbsp)}};
    if (!entity.startsWith("&#")) {
        return namedEntities.value(entity, entity);
    }
    const bool isHexadecimal = entity.startsWith("&#x", Qt::CaseInsensitive);
    const char32_t code =
        entity.sliced(isHexadecimal ? 3 : 2).chopped(1).toUInt(nullptr, isHexadecimal ? 16 : 10);
    return code > QChar::LastValidCodePoint || QChar::isSurrogate(code) ? QString(QChar::ReplacementCharacter)
                                                                        : QString::fromUcs4(&code, 1);
}

QString attributeToString(const MD_ATTRIBUTE& attribute) {
    constexpr MD_SIZE maxByteCount = 200;
    return QString::fromUtf8(attribute.text, std::min(attribute.size, maxByteCount)) +
           (attribute.size > maxByteCount ? "…" : "");
}

/// Builds the blocks from md4c's callbacks.
class BlockBuilder {
public:
    explicit BlockBuilder(std::vector<TextSpan> extractedSpans)
        : extractedSpans_(std::move(extractedSpans)) {}

    std::vector<MarkdownBlock> takeBlocks() { return std::move(blocks_); }

    void enterBlock(MD_BLOCKTYPE type, const void* detail) {
        isBlockOpen_ = false;
        switch (type) {
        case MD_BLOCK_QUOTE:
            ++quoteDepth_;
            break;
        case MD_BLOCK_UL:
            nextItemNumbers_.emplace_back();
            break;
        case MD_BLOCK_OL:
            nextItemNumbers_.emplace_back(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start);
            break;
        case MD_BLOCK_LI:
            pendingMarker_ = takeListMarker();
            break;
        case MD_BLOCK_H:
            openBlock(MarkdownBlock::Type::heading);
            blocks_.back().headingLevel =
                static_cast<int>(static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level);
            break;
        case MD_BLOCK_CODE:
            openBlock(MarkdownBlock::Type::code);
            ++codeDepth_;
            break;
        case MD_BLOCK_HR:
            openBlock(MarkdownBlock::Type::rule);
            break;
        default:
            break;
        }
    }

    void leaveBlock(MD_BLOCKTYPE type, const void* /*detail*/) {
        if (type == MD_BLOCK_LI && !pendingMarker_.isEmpty()) {
            openBlock(MarkdownBlock::Type::paragraph);
        } else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
            nextItemNumbers_.pop_back();
        }
        quoteDepth_ -= type == MD_BLOCK_QUOTE ? 1 : 0;
        codeDepth_ -= type == MD_BLOCK_CODE ? 1 : 0;
        isBlockOpen_ = false;
    }

    void enterSpan(MD_SPANTYPE type, const void* detail) {
        if (type == MD_SPAN_IMG && pictureDepth_ == 0) {
            ensureSpans().push_back(
                {.type = TextSpan::Type::picture,
                 .source = attributeToString(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src)});
        } else if (type == MD_SPAN_A) {
            linkAddress_ = attributeToString(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href);
        }
        changeSpanDepth(type, 1);
    }

    void leaveSpan(MD_SPANTYPE type, const void* /*detail*/) {
        changeSpanDepth(type, -1);
        if (type == MD_SPAN_A && !linkAddress_.isEmpty() &&
            (ensureSpans().empty() || !ensureSpans().back().text.endsWith(linkAddress_))) {
            addMaskedText(" (" + linkAddress_ + ")");
        }
    }

    void addText(MD_TEXTTYPE type, const QString& text) {
        switch (type) {
        case MD_TEXT_NULLCHAR:
            addLiteralText(" ");
            break;
        case MD_TEXT_BR:
        case MD_TEXT_SOFTBR:
            addLiteralText("\n");
            break;
        case MD_TEXT_ENTITY:
            addLiteralText(decodeEntity(text));
            break;
        default:
            addMaskedText(text);
        }
    }

private:
    QString takeListMarker() {
        std::optional<unsigned>& number = nextItemNumbers_.back();
        if (number) {
            return QString::number((*number)++) + '.';
        }
        return nextItemNumbers_.size() % 2 == 1 ? "•" : "–";
    }

    void changeSpanDepth(MD_SPANTYPE type, int change) {
        boldDepth_ += type == MD_SPAN_STRONG ? change : 0;
        italicDepth_ += type == MD_SPAN_EM ? change : 0;
        codeDepth_ += type == MD_SPAN_CODE ? change : 0;
        pictureDepth_ += type == MD_SPAN_IMG ? change : 0;
    }

    void openBlock(MarkdownBlock::Type type) {
        blocks_.push_back({.type = type,
                           .listDepth = static_cast<int>(nextItemNumbers_.size()),
                           .quoteDepth = quoteDepth_,
                           .listMarker = std::exchange(pendingMarker_, {})});
        isBlockOpen_ = true;
    }

    /// Returns the spans of the open block. md4c reports no paragraph for the items of a tight list.
    std::vector<TextSpan>& ensureSpans() {
        if (!isBlockOpen_) {
            openBlock(MarkdownBlock::Type::paragraph);
        }
        return blocks_.back().spans;
    }

    TextStyle getStyle() const { return {boldDepth_ > 0, italicDepth_ > 0, codeDepth_ > 0}; }

    void addLiteralText(const QString& text) {
        std::vector<TextSpan>& spans = ensureSpans();
        if (text.isEmpty()) {
            return;
        }
        if (pictureDepth_ == 0 && (spans.empty() || spans.back().type != TextSpan::Type::text ||
                                   spans.back().style != getStyle() || !spans.back().error.isEmpty())) {
            spans.push_back({.style = getStyle()});
        }
        spans.back().text += replaceControlCharacters(text);
    }

    /// Adds `text`, with the extracted spans in place of its placeholders and without its word joiners.
    void addMaskedText(const QString& text) {
        std::u32string literalText;
        for (const char32_t code : text.toStdU32String()) {
            if (code >= firstPlaceholder && code - firstPlaceholder < extractedSpans_.size()) {
                addLiteralText(QString::fromStdU32String(std::exchange(literalText, {})));
                addExtractedSpan(extractedSpans_[code - firstPlaceholder]);
            } else if (code != U'\u2060') {
                literalText += code;
            }
        }
        addLiteralText(QString::fromStdU32String(literalText));
    }

    void addExtractedSpan(TextSpan span) {
        if (codeDepth_ > 0 || pictureDepth_ > 0) {
            addLiteralText(span.isFormula() ? span.source : span.text);
        } else {
            span.style = getStyle();
            ensureSpans().push_back(std::move(span));
        }
    }

    std::vector<TextSpan> extractedSpans_;
    std::vector<MarkdownBlock> blocks_;
    std::vector<std::optional<unsigned>> nextItemNumbers_; ///< For each open list; empty if it has bullets.
    QString pendingMarker_;
    QString linkAddress_;
    bool isBlockOpen_ = false;
    int quoteDepth_ = 0;
    int boldDepth_ = 0;
    int italicDepth_ = 0;
    int codeDepth_ = 0;
    int pictureDepth_ = 0;
};

/// Adapts a `method` of BlockBuilder to md4c's callback signature.
template <auto method, class NodeType>
int callBuilder(NodeType type, void* detail, void* builder) {
    (static_cast<BlockBuilder*>(builder)->*method)(type, detail);
    return 0;
}

constexpr MD_PARSER markdownParser{
    .abi_version = 0,
    .flags = MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS,
    .enter_block = callBuilder<&BlockBuilder::enterBlock>,
    .leave_block = callBuilder<&BlockBuilder::leaveBlock>,
    .enter_span = callBuilder<&BlockBuilder::enterSpan>,
    .leave_span = callBuilder<&BlockBuilder::leaveSpan>,
    .text =
        [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* builder) {
            static_cast<BlockBuilder*>(builder)->addText(type, QString::fromUtf8(text, size));
            return 0;
        },
    .debug_log = nullptr,
    .syntax = nullptr};

} // namespace

std::vector<MarkdownBlock> parseMarkdown(const QString& source) {
    const bool isTooLong = source.size() > maxRichTextLength;
    // The extra characters let a formula that starts before `maxRichTextLength` be read to its end.
    MaskedSource maskedSource = maskFormulas(source.left(maxRichTextLength + maxFormulaLength + 4));
    if (isTooLong && !maskedSource.extractedSpans.empty()) {
        maskedSource.extractedSpans.back().error.clear(); // Its closing delimiter may have been truncated.
    }
    BlockBuilder builder(std::move(maskedSource.extractedSpans));
    const QByteArray markdown = maskedSource.markdown.toUtf8() + '\n';
    md_parse(markdown.constData(), static_cast<MD_SIZE>(markdown.size()), &markdownParser, &builder);
    std::vector<MarkdownBlock> blocks = builder.takeBlocks();
    if (isTooLong) {
        blocks.emplace_back().spans.push_back(
            {.text = "…",
             .error = QString("the text has %1 characters, but the limit is %2")
                          .arg(source.size())
                          .arg(maxRichTextLength)});
    }
    return blocks;
}

std::vector<TextSpan> listTextSpans(const QString& source) {
    std::vector<TextSpan> spans;
    for (const MarkdownBlock& block : parseMarkdown(source)) {
        spans.append_range(block.spans);
    }
    return spans;
}

QString replaceControlCharacters(QString text) {
    for (QChar& c : text) {
        if (c != '\n' && (c.category() == QChar::Other_Control || c.isNonCharacter())) {
            c = ' ';
        }
    }
    return text;
}

} // namespace basislab
