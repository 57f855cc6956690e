#include "core/import/importer.h"
#include "tests/core/files/read_text.h"
#include "tests/core/import/imported.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <QTemporaryDir>
#include <algorithm>

namespace sward::test {
namespace {

/// Wraps `body` in a cpfg model, in which it starts at line 3.
std::string cpfgModel(std::string_view body, int steps = 1) {
    return fmt::format("Lsystem: 1\nderivation length: {}\n{}\nendlsystem\n", steps, body);
}

Imported importWithView(std::string_view axiom, const std::string& view) {
    return Imported(cpfgModel(fmt::format("Axiom: {}", axiom), 0), {{"plant.v", "line style: cylinder\n" + view}});
}

} // namespace

class CpfgTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void derives_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("steps");
        QTest::addColumn<QString>("word");
        const auto row = [](const char* name, const char* body, const char* word, int steps = 1) {
            QTest::newRow(name) << body << steps << word;
        };
        row("two slashes start a comment", "Axiom: A\nA --> B/C//D", "B/C");
        row("a definition is text", "#define SUM 1+2\nAxiom: A(SUM*3)", "A(7)");
        row("a definition takes arguments", "#define TWIG(l) [+F(l*2)]\nAxiom: TWIG(1+1)", "[+F(3)]");
        row("conditional text", "#define K 2\n#if K > 1\nAxiom: A\n#else\nAxiom: B\n#endif", "A");
        row("a tab continues", "Axiom: A\nA --> B\n\tC\nB --> D", "BC");
        row("a bracket is the branch's very end", "Axiom: A[B]A[BC]\nA > [B] --> X", "X[B]A[BC]");
        row("an equals sign skips to it", "Axiom: A[BC]D\nA > [B=]D --> X", "X[BC]D");
        row("consider hides brackets", "consider: ABC\nAxiom: A[B]C\nA > C --> Y\nA > B --> X\nB > C --> Z", "X[Z]C");
        row("a sign binds tighter than a power", "Axiom: A(-2^2)", "A(4)");
        row("powers go left to right", "Axiom: A(2^3^2)", "A(64)");
        row("trunc rounds", "Axiom: A(trunc(2.7))", "A(3)");
        row("remainders are whole", "Axiom: A(7.9)\nA(x) --> B(x%2.9)", "B(1)");
        row("an unknown name is 0", "Axiom: A(1+nobody)", "A(1)");
        row("parameters have 32 bits", "Axiom: A(16777217)\nA(x) --> B(x-16777216)", "B(0)");
        row("a rule can rewrite the o of @o", "Axiom: @o\no --> x", "@x");
        row("Fb is two modules", "Axiom: Fb\nb --> c", "Fc");
        row("decomposition goes one level", "Axiom: A\nA --> B\ndecomposition\nB --> FB", "FB");
        row("or as deep as it is told", "Axiom: A\nA --> B\ndecomposition\nmaximum depth: 3\nB --> FB", "FFFB");
        row("the axiom is not decomposed", "Axiom: B\ndecomposition\nB --> F", "B", 0);
        row("without a seed the first rule wins", "Axiom: AAAAAAAA\nA --> B\nA --> C", "BBBBBBBB");
        row("statements",
            "Axiom: A(3)\nA(x) : {y = 0; while (x > 0) {y = y+x; x = x-1;}} y > 5 {if (y == 6) {y = 1;}} --> B(y)",
            "B(1)");
        row("globals, in word order",
            "Start: {n = 0; m = 0;}\nStartEach: {n = n+10;}\nEndEach: {m = m+1;}\nAxiom: AA\nA : 1 {n = n+1;} --> "
            "B(n,m)A",
            "B(11,0)B(23,1)AB(12,0)B(24,1)A", 2);
        row("arrays", "Define: {array a[2][2] = {1,2,3,4};}\nAxiom: A(1)\nA(i) --> B(a[i][0])", "B(3)");
        row("a ring", "ring Lsystem\nAxiom: ABC\nC < A --> X", "XBC");
        row("names that Sward has too", "#define light 3\nStart: {min = 2;}\nAxiom: A(light*min)", "A(6)");
        row("sub-L-systems",
            "Axiom: A?(2)A$A\nA --> B\nendlsystem\nLsystem: 2\nderivation length: 1\nAxiom: A\nA --> C", "B?(2)C$B");
    }

    void derives() {
        QFETCH(QString, body);
        QFETCH(int, steps);
        QFETCH(QString, word);
        QCOMPARE(QString::fromStdString(Imported(cpfgModel(body.toStdString(), steps)).word()), word);
    }

    void withASeedAllRulesCompete() {
        const std::string word =
            Imported(cpfgModel("seed: 4\nAxiom: " + std::string(400, 'A') + "\nA --> B\nA --> C : 3")).word();
        QCOMPARE(word.size(), 400U);
        SWARD_NEAR(std::ranges::count(word, 'B'), 100, 35);
    }

    void aHomomorphismGoesOneLevel() {
        QCOMPARE(Imported(cpfgModel("Axiom: A\nhomomorphism\nA --> FA")).segments().size(), 1U);
        QCOMPARE(Imported(cpfgModel("Axiom: A\nhomomorphism\nmaximum depth: 4\nA --> FA")).segments().size(), 4U);
    }

    void withABoxQueriesLagAStep() {
        const std::string model = cpfgModel("Axiom: A?P(0,0)\nA --> FA", 3);
        QCOMPARE(Imported(model).word(), "FFFA?P(0,3)");
        QCOMPARE(Imported(model, {{"plant.v", "box: x: -4,4 y: -2,7 z: -4,4"}}).word(), "FFFA?P(0,2)");
    }

    void theViewFileSetsAngleAndTropism() {
        QCOMPARE(importWithView("F+F", "angle increment: 30").path(), "0,1 -0.5,1.87");
        QCOMPARE(importWithView("F+F", "angle factor: 4").path(), "0,1 -1,1");
        const Imported hanging = importWithView("-(90)FF", "tropism direction: 0,-1,0\ninitial elasticity: 0.5");
        SWARD_NEAR(hanging.segments()[1].to.y, -std::sin(0.5F), 1e-5F);
    }

    void bareWidthCommandsUseTheIncrement() {
        const std::vector<StemSegment> stems =
            importWithView("F!F[#F#F]F", "initial line width: 0.5\nline width increment: 0.125").segments();
        for (std::size_t index = 0; const float width : {0.5F, 0.375F, 0.5F, 0.625F, 0.375F})
            QCOMPARE(stems.at(index++).width, width);
    }

    void theScaleIsSetAndMultiplied() {
        QCOMPARE(importWithView("@D(2)F[@Di(3)F]@D(0.5)F", "").path(), "0,2 0,8 0,2.5");
    }

    void commentsNamesAndConstantsAreKept() {
        const Imported imported("#define SPREAD 30 /* of the twigs */\n/* A shrub */\n" +
                                cpfgModel("Axiom: A(1)\nA(vigour) --> +(SPREAD)F(vigour) // one twig"));
        for (const char* part : {"param SPREAD = 30", "# of the twigs", "# A shrub", "F(vigour)", "# one twig"})
            QVERIFY2(imported.rulesContain(part), imported.rules.c_str());
        QCOMPARE(wordOf(imported.rules, {.values = {{"SPREAD", 45}}}), "+(45)F(1)");
    }

    void aCommandIsNeverRun() {
        const QTemporaryDir folder;
        const QString mark = folder.filePath("ran");
        const Imported imported(cpfgModel("Axiom: F\nF --> F@S(\"touch " + mark.toStdString() + "\")"));
        QCOMPARE(imported.segments().size(), 1U);
        QVERIFY(imported.hasDiagnostic(4, "never"));
        QVERIFY(!QFile::exists(mark));
    }

    void unsupportedFeaturesAreReportedByLine() {
        const Imported imported(cpfgModel("#include \"gone.h\"\nAxiom: F?E(0)\nF --> F~l"),
                                {{"plant.v", "angle increment: 20\nsurface: l leaf.s 1.0"}});
        QVERIFY(imported.hasDiagnostic(3, "gone.h"));
        QVERIFY(imported.hasDiagnostic(4, "environment"));
        QVERIFY(imported.hasDiagnostic(2, "leaf.s"));
        QCOMPARE(imported.word(), "F~l?E(0)");
    }

    void aSurfaceBecomesAnOrgan() {
        std::string patch =
            "CONTACT POINT X: 0 Y: 0 Z: 0\nHEADING X: 0 Y: 1 Z: 0\nUP X: 0 Y: 0 Z: 1\nSIZE: 3\nBL: ~ B: ~ BR: ~\n";
        for (int row = 0; row < 4; ++row)
            patch += fmt::format("-1 {0} 0  0 {0} 0  1 {0} 0  2 {0} 0\n", row);
        const Imported imported(cpfgModel("Axiom: ~l"), {{"plant.v", "surface: l leaf.s 2"}, {"leaf.s", patch}});
        QVERIFY(imported.diagnostics.empty());
        QVERIFY(imported.rulesContain("mesh(file: \"leaf.s\")"));
    }

    void aContourBecomesAProfile_data() {
        QTest::addColumn<QString>("contour");
        QTest::newRow("first format") << "8 2 open\n0 -3\n0 -3\n0 -3\n1 -1\n1 1\n0 3\n0 3\n0 3\n";
        QTest::newRow("version 1.3") << "cver 1 3\r\nname: u\r\npoints: 4 8\r\ntype: or\r\nsamples: 8\r\n"
                                        "0 -3 0 3\r\n1 -1 0 1\r\n1 1 0 1\r\n0 3 0 3\r\n";
    }

    void aContourBecomesAProfile() {
        QFETCH(QString, contour);
        const Imported imported(
            cpfgModel("Axiom: #(2) @#(7) @Gs f(1) @Gc f(1) @Ge", 0),
            {{"plant.v", "line style: cylinder\ncontour: 7 u.con"}, {"u.con", contour.toStdString()}});
        QVERIFY(imported.diagnostics.empty());
        const Bounds bounds = boundsOf(orThrow(builderOf(imported.rules).buildStaticMesh(0)).posedVertices(0));
        SWARD_NEAR(bounds.max.x, 3, 1e-3);
        SWARD_NEAR(bounds.min.z, 0, 1e-3);
        // The middle of the B-spline is 46/48 of the way to its two inner control points. No vertex is exactly there.
        QVERIFY(bounds.max.z > 0.94F && bounds.max.z <= 46.0F / 48);
    }

    void bomAndWhitespaceDoNotChangeTheRules() {
        const std::string clean = cpfgModel("/* Größe */\nAxiom: A\nA --> B\n\tC");
        const QString text = QString::fromStdString(clean);
        for (const QString& saved :
             {QChar(0xfeff) + text, QString(text).replace("\n", "\r\n"), QString(text).replace("\n", "\r"),
              QString(text).replace("\t", "    "), text.trimmed()})
            QCOMPARE(Imported(saved.toStdString()).rules, Imported(clean).rules);
    }

    void everyTruncationGivesRulesOrAnError() {
        const std::string whole =
            "#define F(x) (x*2)\n" + cpfgModel("Define: {array a[2] = {1,2};}\nAxiom: A(F(1))\n"
                                               "B < A(x) > [C=] : {y = a[0];} x > 0 --> @O(y) : 1");
        for (std::size_t length = 0; length < whole.size(); ++length) {
            const Imported imported(whole.substr(0, length));
            QVERIFY(imported.rules.empty() ? imported.diagnostics.back().severity == Severity::Error
                                           : tryBuilder(imported.rules).has_value());
        }
    }

    void runawayExpansionIsRefused() {
        std::string doubling = "#define M0 FF\n";
        for (int depth = 1; depth < 60; ++depth)
            doubling += fmt::format("#define M{0} M{1} M{1}\n", depth, depth - 1);
        for (const std::string& text :
             {doubling + cpfgModel("Axiom: M59"), "#include \"plant.l\"\n" + cpfgModel("Axiom: F"),
              cpfgModel("Axiom: A(" + std::string(100'000, '(') + ")")})
            QVERIFY2(Imported(text).word().find("limit") != std::string::npos, Imported(text).word().c_str());
    }

    void theSharedModelsGiveTheirWords() {
        const std::filesystem::path models = "../shared/cases/cpfg";
        if (!std::filesystem::exists(models))
            QSKIP("The Virtual Laboratory's models are not beside the checkout");
        int count = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(models)) {
            if (entry.path().extension() != ".l")
                continue;
            const auto readSibling = [&](const char* name) {
                return QByteArray::fromStdString(readText(entry.path().parent_path() / name));
            };
            // cpfg prints numbers with a different precision, so only the modules are compared.
            const auto modules = [](const QString& word) {
                return QString(word).remove(QRegularExpression(R"(\([^)]*\)|\s)"));
            };
            PlantBuilder builder = builderOf(translate(orThrow(readForeignFile(entry.path())), 0).value.value());
            const std::string word = orThrow(wordAt(builder, readSibling("steps").trimmed().toInt()));
            QVERIFY2(modules(QString::fromStdString(word)) == modules(readSibling("word.txt")),
                     entry.path().string().c_str());
            ++count;
        }
        QVERIFY(count >= 24);
    }
};

SWARD_SUITE(CpfgTest)

} // namespace sward::test

#include "cpfg_test.moc"
