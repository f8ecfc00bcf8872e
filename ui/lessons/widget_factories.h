#pragma once

// Factories for the widgets of lessons and the editor. `role` is the object name that the style sheet
// selects.

#include "ui/controls/buttons.h"
#include "ui/tex/rich_text_label.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QScrollArea>

namespace basislab {

inline QLabel* makeWrappedLabel(const QString& role, const QString& text = {}) {
    QLabel* label = makeLabel(role, text);
    label->setWordWrap(true);
    return label;
}

inline RichTextLabel* makeRichTextLabel(const QString& role, const std::string& source,
                                        const Appearance& appearance) {
    auto* label = new RichTextLabel(appearance);
    label->setObjectName(role);
    label->setText(QString::fromStdString(source));
    return label;
}

inline QLineEdit* makeSearchField(const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setAccessibleName("Search");
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    return field;
}

/// Returns a new borderless scroll area, which resizes its widget to its own width.
inline QScrollArea* makeVerticalScrollArea(Qt::FocusPolicy focusPolicy) {
    auto* scrollArea = new QScrollArea;
    scrollArea->setObjectName("plain");
    scrollArea->setWidgetResizable(true);
    scrollArea->setFocusPolicy(focusPolicy);
    scrollArea->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return scrollArea;
}

/// Returns a new child of `dialog`, whose `buttons` accept or reject it.
inline QDialogButtonBox* makeButtonBox(QDialog& dialog, QDialogButtonBox::StandardButtons buttons) {
    auto* buttonBox = new QDialogButtonBox(buttons, &dialog);
    QObject::connect(buttonBox, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttonBox, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttonBox;
}

} // namespace basislab
