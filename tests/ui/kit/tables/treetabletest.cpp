#include "ui/kit/tables/treetable.h"
#include "tests/support/window.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QGuiApplication>
#include <QRandomGenerator>
#include <QScrollBar>
#include <QSignalSpy>

namespace oplens::test {

class TreeTableTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<Table> emptyNodes()
    {
        return std::make_shared<Table>(std::vector<Column>{{"id", Quantity::Id, "Id"},
                                                           {"parent", Quantity::Id, "Parent"},
                                                           {"name", Quantity::Text, "Name"},
                                                           {"time", Quantity::Duration, "Time"}});
    }

    /// net holds conv (with relu and pad) and fc; loss stands alone. A child comes before its parent.
    static TableTree network(bool withPad = true)
    {
        const auto table = emptyNodes();
        const auto add = [&](int id, Value parent, std::string_view name, int time) {
            table->addRow({id, parent, name, time});
        };
        if (withPad)
            add(31, 20, "pad", 1);
        add(30, 20, "relu", 4);
        add(10, {}, "net", 12);
        add(20, 10, "conv", 5);
        add(21, 10, "fc", 7);
        add(11, 99, "loss", 30);
        return TableTree::ofColumns(table, Field{"id"}, Field{"parent"});
    }

    static inline const TableView::Layout layout{"tree", {{"name"}, {"time"}}};

    static void show(TreeTable& view, TableTree tree, int openLevels = 1)
    {
        view.setTree(std::move(tree), layout, openLevels);
        view.resize(500, 300);
        view.show();
        QVERIFY(QTest::qWaitForWindowActive(&view));
    }

    static QString selected(const TreeTable& view)
    {
        return view.currentRow() ? toQString(cellOf(*view.tree().table(), *view.currentRow(), u"name").text())
                                 : QString();
    }

private slots:
    void foldsByMouse()
    {
        Sandbox sandbox;
        TreeTable view(sandbox.services().config, "Tree");
        const QAbstractItemModelTester tester(view.model());
        QSignalSpy activated(&view, &TableView::rowActivated);
        show(view, network());
        QCOMPARE(Window::column(view, "Name"), "net | conv | fc | loss");
        QCOMPARE(view.shownTable().rows, view.tree().rows());

        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.handleOf(1).center());
        QCOMPARE(Window::column(view, "Name"), "net | conv | pad | relu | fc | loss");
        QCOMPARE(view.shownTable().depths, (std::vector{0, 1, 2, 2, 1, 0}));
        Window::clickCell(view, 3, true);
        QCOMPARE(activated.size(), 1);
        QCOMPARE(selected(view), "relu");

        QSignalSpy picked(&view, &TableView::picked);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.handleOf(0).center());
        QCOMPARE(Window::column(view, "Name"), "net | loss");
        QCOMPARE(selected(view), "net");
        QCOMPARE(picked.size(), 1);
        Window::clickCell(view, 0, true);
        QCOMPARE(Window::column(view, "Name"), "net | conv | pad | relu | fc | loss");
        QCOMPARE(activated.size(), 1);
    }

    void foldsByKeys()
    {
        Sandbox sandbox;
        TreeTable view(sandbox.services().config, "Tree");
        show(view, network(), 0);
        Window::clickCell(view, 0);
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Down})
            Window::press(key);
        QCOMPARE(selected(view), "relu");
        Window::press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QGuiApplication::clipboard()->text(), "Name\tTime (ns)\nrelu\t4\n");
        for (int press = 0; press < 4; ++press)
            Window::press(Qt::Key_Left);
        QCOMPARE(Window::column(view, "Name"), "net | loss");
        Window::press(Qt::Key_Asterisk);
        QCOMPARE(Window::column(view, "Name"), "net | conv | pad | relu | fc | loss");
        Window::press(Qt::Key_Space);
        QCOMPARE(Window::column(view, "Name"), "net | loss");
    }

    void sortsSiblingsAndKeepsItsStateInTheNextTree()
    {
        Sandbox sandbox;
        TreeTable view(sandbox.services().config, "Tree");
        show(view, network());
        view.revealRow(1);
        Window::clickHeader(view, "Time");
        QCOMPARE(Window::column(view, "Name"), "loss | net | fc | conv | relu | pad");
        QCOMPARE(selected(view), "relu");

        view.setTree(network(false), layout);
        settle();
        QCOMPARE(Window::column(view, "Name"), "loss | net | fc | conv | relu");
        QCOMPARE(selected(view), "relu");
    }

    void keepsEveryRowUnderItsParentWhateverTheLinks()
    {
        QRandomGenerator random(6);
        for (int round = 0; round < 200; ++round) {
            const int count = random.bounded(30);
            const auto table = emptyNodes();
            for (int id = 0; id < count; ++id)
                table->addRow({id, random.bounded(count + 3), std::to_string(id), random.bounded(5)});
            const TableTree tree = TableTree::ofColumns(table, Field{"id"}, Field{"parent"}, Sort{"time"});
            QVERIFY(std::ranges::is_permutation(tree.rows(), selectRows(*table, {})->rows));
            for (const std::uint32_t row : tree.rows()) {
                std::uint32_t under = 0;
                for (const std::uint32_t child : tree.childrenOf(row)) {
                    QCOMPARE(cellOf(*table, child, u"parent").integer(), cellOf(*table, row, u"id").integer());
                    QCOMPARE(tree.depthOf(child), tree.depthOf(row) + 1);
                    under += tree.countUnder(child) + 1;
                }
                QCOMPARE(tree.countUnder(row), under);
                QVERIFY(std::ranges::is_sorted(tree.childrenOf(row), std::greater(),
                                               [&](std::uint32_t child) { return table->at(child, 3).integer(); }));
            }
        }
    }

    void keepsItsScrollingInAVeryDeepTree()
    {
        constexpr int count = 100'000;
        const auto table = emptyNodes();
        for (int id = 0; id < count; ++id)
            table->addRow({id, id - 1, std::string_view("layer"), id});
        Sandbox sandbox;
        TreeTable view(sandbox.services().config, "Tree");
        show(view, TableTree::ofColumns(table, Field{"id"}, Field{"parent"}));
        view.openAll();
        QCOMPARE(view.model()->rowCount(), count);
        view.verticalScrollBar()->setValue(5000);
        view.setOpen(6000, false);
        settle();
        QCOMPARE(view.model()->rowCount(), 6001);
        QCOMPARE(view.rowAt(1), 5000);
        QVERIFY(view.handleOf(5000).right() < view.columnWidth(0));
    }
};

static const Suite<TreeTableTest> treeTableSuite;

} // namespace oplens::test

#include "treetabletest.moc"
