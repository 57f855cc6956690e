#include "core/lsystem/rewrite/word.h"

#include "core/base/text.h"

namespace sward::lsys {
namespace {

/// Whether this module's name and the following ones would be lexed as one longer name.
bool mergesWithNext(const Word& word, std::size_t module, const Program& program) {
    std::string run = program.symbols[word.symbols[module]].name;
    const std::size_t own = run.size();
    for (std::size_t next = module + 1; next < word.size() && run.size() <= program.names.maxLength(); ++next) {
        run += program.symbols[word.symbols[next]].name;
        if (program.arities[word.symbols[next]] > 0)
            break;
    }
    return program.names.leadingModule(run).size() != own;
}

void appendValue(std::string& text, double value, bool isMaterial, const Program& program) {
    if (isMaterial && value >= 0 && value < static_cast<double>(program.materials.size()) && value == std::floor(value))
        text += program.materials[static_cast<std::size_t>(value)].name;
    else
        appendNumber(text, value);
}

} // namespace

WordPrinter::WordPrinter(const Word& word, const Program& program) : word_(word), program_(program) {
    for (const Symbol& symbol : program.symbols)
        mayMerge_.push_back(program.names.isPrefix(symbol.name));
}

void WordPrinter::append(std::string& text, std::size_t module, const double* values) const {
    const SymbolId id = word_.symbols[module];
    const std::string& name = program_.symbols[id].name;
    text += name;
    for (std::size_t index = 0; index < program_.arities[id]; ++index) {
        text += index == 0 ? '(' : ',';
        appendValue(text, values[index], index == 0 && name == ";" && !program_.symbols[id].hasDrawRule, program_);
    }
    if (program_.arities[id] > 0)
        text += ')';
    else if (mayMerge_[id] && mergesWithNext(word_, module, program_))
        text += ' ';
}

void printWord(const Word& word, const Program& program, const std::function<void(std::string_view)>& write) {
    constexpr std::size_t modulesPerWrite = 1U << 16U;
    const WordPrinter printer(word, program);
    // By symbol: its one character, or 0 if it needs more.
    std::string letters;
    for (const Symbol& symbol : program.symbols)
        letters +=
            symbol.name.size() == 1 && program.arities[letters.size()] == 0 && !program.names.isPrefix(symbol.name)
                ? symbol.name[0]
                : '\0';
    std::string text;
    const double* values = word.values.data();
    for (std::size_t begin = 0; begin < word.size(); begin += modulesPerWrite) {
        const auto chunk = std::span(word.symbols).subspan(begin, std::min(modulesPerWrite, word.size() - begin));
        text.resize(chunk.size());
        std::ranges::transform(chunk, text.data(), [table = letters.data()](SymbolId symbol) { return table[symbol]; });
        if (text.find('\0') != std::string::npos) {
            text.clear();
            for (std::size_t module = begin; module < begin + chunk.size();
                 values += program.arities[word.symbols[module++]])
                printer.append(text, module, values);
        }
        write(text);
    }
}

} // namespace sward::lsys
