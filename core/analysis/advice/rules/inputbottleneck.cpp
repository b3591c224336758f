#include "core/analysis/advice/rules.h"
#include "core/analysis/tables/mindinsight/input.h"
#include "core/base/sentences.h"

namespace oplens::advice {
namespace {

bool readsTheData(const TableRow& op)
{
    return op.text(tables::pipeline.childrenId).isEmpty();
}

void reportBottlenecks(Inquiry& inquiry, const Rows& operators, const QString& kind, const Phrase& title,
                       const Phrase& remedy)
{
    QStringList names;
    std::vector<Phrase> uses;
    for (const TableRow& op : operators) {
        names << QString("%1_%2").arg(op.text(tables::pipeline.opType)).arg(op.integer(tables::pipeline.opId));
        uses.push_back(Tr::tr("The output queue of %1 is %2 full.")
                           .arg(names.last(), formatPercent(100 * op.real(tables::pipeline.outputQueueUsageRate))));
    }
    if (names.isEmpty())
        return;
    inquiry.report(
        {.rule = "minddata_pipeline-" + kind,
         .title = title,
         .message = (kind == "general" ? Tr::tr("The input pipeline is held back by %1.")
                                       : Tr::tr("%1 produces batches too slowly."))
                        .arg(names.join('/')),
         .evidence = sentencesOf(
             {sentencesOf(uses), Tr::tr("An operator counts as slow if its output queue is emptier than its input "
                                        "queue, or if it reads the dataset and its queue is mostly empty.")}),
         .remedy = remedy,
         .destination = {"input"},
         .values = {{"operators", names.join('/')}},
         .subject = names.join('/')});
}

} // namespace

void inputBottleneck(Inquiry& inquiry)
{
    Rows slow = inquiry.rows(tables::pipeline);
    std::erase_if(slow, [](const TableRow& op) { return !op.flag(tables::pipeline.bottleneck); });
    std::ranges::stable_sort(slow, {}, readsTheData);
    std::ranges::reverse(slow);
    const auto only = [&slow](auto isWanted) {
        Rows some;
        std::ranges::copy_if(slow, std::back_inserter(some), isWanted);
        return some;
    };
    const auto ofType = [&only](const char* type) {
        return only([type](const TableRow& op) {
            return op.text(tables::pipeline.opType).startsWith(type, Qt::CaseInsensitive);
        });
    };

    reportBottlenecks(inquiry, slow, "general", Tr::tr("Bottleneck in the input pipeline"),
                      Tr::tr("Raise num_parallel_workers of these operators, the one nearest to the data first."));
    reportBottlenecks(inquiry, only(readsTheData), "dataset_op", Tr::tr("Slow reading of the data"),
                      Tr::tr("Give the dataset more num_parallel_workers, keep its files on a local disk, or convert "
                             "many small files to MindRecord."));
    reportBottlenecks(inquiry, ofType("Map"), "map_op", Tr::tr("Slow map operator"),
                      Tr::tr("Give map() more num_parallel_workers. Prefer built-in transforms to Python functions, or "
                             "else set python_multiprocessing=True, and join consecutive maps."));
    reportBottlenecks(inquiry, ofType("Batch"), "batch_op", Tr::tr("Slow batch operator"),
                      Tr::tr("Give batch() more num_parallel_workers, simplify its per_batch_map, or raise "
                             "mindspore.dataset.config.set_prefetch_size()."));
    reportBottlenecks(inquiry, ofType("Generator"), "generator_op", Tr::tr("Slow Python generator"),
                      Tr::tr("Give GeneratorDataset a source with __getitem__ and more num_parallel_workers, and move "
                             "its processing into map()."));
}

} // namespace oplens::advice
