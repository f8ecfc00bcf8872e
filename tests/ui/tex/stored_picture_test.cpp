#include "core/io/scenes/lesson_file.h"
#include "core/io/scenes/lesson_pictures.h"
#include "tests/support/testing.h"
#include "ui/tex/rich_text.h"
#include "ui/tex/stored_picture.h"

#include <QBuffer>
#include <QPainter>
#include <QRandomGenerator>
#include <QtEndian>

using namespace basislab;

class StoredPictureTest : public QObject {
    Q_OBJECT

    static QImage makeRedImage(QSize size) {
        QImage image(size, QImage::Format_RGB32);
        image.fill(Qt::red);
        return image;
    }

    static QByteArray encodeImage(const QImage& image) {
        QBuffer buffer;
        image.save(&buffer, "PNG");
        return buffer.data();
    }

    static QString capturePicturesError(const QByteArray& picturesJson) {
        return testing::captureInputError([&] {
            decodeLesson(R"({"format": "basislab-lesson", "version": 3, "steps": [{}], "pictures": {)" +
                         picturesJson + "}}");
        });
    }

private slots:
    void nameDependsOnPixelsAndMetadataIsDropped() {
        QImage image = makeRedImage({30, 20});
        const StoredPicture plainPicture = makeStoredPicture(image);
        image.setText("Author", "secret");
        QVERIFY(encodeImage(image).contains("secret"));
        const StoredPicture picture = makeStoredPicture(encodeImage(image));
        QVERIFY(!picture.png->contains("secret"));
        QCOMPARE(picture.name, plainPicture.name);
        QCOMPARE_NE(makeStoredPicture(makeRedImage({20, 30})).name, picture.name);
    }

    void largePictureIsScaledToLimits() {
        QCOMPARE(readPngSize(*makeStoredPicture(makeRedImage({4096, 100})).png), QSize(2048, 50));
        QImage noise(1000, 800, QImage::Format_ARGB32);
        QRandomGenerator(1).fillRange(reinterpret_cast<quint32*>(noise.bits()), noise.sizeInBytes() / 4);
        QCOMPARE_LE(makeStoredPicture(noise).png->size(), 2'000'000U);
    }

    void invalidSourceIsRejected() {
        const auto captureError = [](const QByteArray& bytes) {
            return testing::captureInputError([&] { makeStoredPicture(bytes); });
        };
        QVERIFY(captureError("x,t\n1,2\n").contains("Use a PNG file"));
        QVERIFY(captureError(encodeImage(makeRedImage({300, 300})).left(100)).contains("damaged"));
        QVERIFY(captureError(encodeImage(QImage(8000, 5000, QImage::Format_Mono))).contains("8000 × 5000"));
    }

    void lessonLimitsAreCheckedFromHeader() {
        QByteArray header = encodeImage(makeRedImage({1, 1})).left(24);
        const QByteArray validEntry = '"' + header.toBase64() + '"';
        QCOMPARE(capturePicturesError("\"a\": " + validEntry), "");
        QVERIFY(capturePicturesError("\"a\": \"" + (header + QByteArray(2'000'000, 'x')).toBase64() + '"')
                    .contains("2000000 bytes"));
        qToBigEndian<qint32>(2049, header.data() + 16);
        QVERIFY(capturePicturesError("\"a\": \"" + header.toBase64() + '"').contains("not 2049 × 1"));
        QVERIFY(capturePicturesError(R"("a": "picture.png")").contains("must be a PNG file"));
        QByteArrayList entries;
        while (entries.size() < 51) {
            entries << '"' + QByteArray::number(entries.size()) + "\": " + validEntry;
        }
        QVERIFY(capturePicturesError(entries.join(',')).contains("at most 50 pictures"));
    }

    void onlyUsedPicturesAreSaved() {
        const Shared<std::string> png = makeStoredPicture(makeRedImage({3, 2})).png;
        const LessonStep step{.caption = "![](a) `![](b)`", .derivation = {"- ![text](c)"}};
        const Lesson lesson{.steps = {step}, .pictures = {{"a", png}, {"b", png}, {"c", png}}};
        QVERIFY(decodeLesson(encodeLesson(lesson)).pictures == Pictures({{"a", png}, {"c", png}}));
    }

    void pictureIsCenteredAndScaledToFit() {
        const Pictures pictures{{"a", makeStoredPicture(makeRedImage({400, 200})).png}};
        const auto layOutPicture = [&](double maxHeight) {
            return RichText("![](a)", Theme().makeFont(15), {}, 200, Qt::AlignLeft, {pictures, maxHeight});
        };
        QCOMPARE(layOutPicture(1000).bounds(), QRectF(0, 0, 200, 100));
        QCOMPARE(layOutPicture(50).bounds(), QRectF(50, 0, 100, 50));
        QImage image(200, 100, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        layOutPicture(50).paint(painter, {}, Qt::black);
        QCOMPARE(image.pixelColor(100, 25), QColor(Qt::red));
        QCOMPARE(image.pixelColor(25, 25), QColor(Qt::white));
    }
};

BASISLAB_TEST(StoredPictureTest)
#include "stored_picture_test.moc"
