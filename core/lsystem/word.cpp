#include "core/lsystem/word.h"

#include "core/base/text.h"

namespace sward::lsys {
namespace {

/// Whether the module's name and those after it would be read back as a longer name.
bool mergesWithNext(const Word& word, std::size_t module, const Program& program) {
    std::string run = program.symbols[word.symbols[module]].name;
    const std::size_t own = run.size();
    for (std::size_t next = module + 1; next < word.size() && run.size() <= program.names.longest(); ++next) {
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

void print(const Word& word, const Program& program, const std::function<void(std::string_view)>& write) {
    constexpr std::size_t partSize = 1U << 16U;
    std::vector<bool> mayMerge;
    for (const Symbol& symbol : program.symbols)
        mayMerge.push_back(program.names.isPrefix(symbol.name));

    std::string text;
    const double* value = word.values.data();
    for (std::size_t module = 0; module < word.size(); ++module) {
        const SymbolId id = word.symbols[module];
        const std::string& name = program.symbols[id].name;
        text += name;
        for (std::size_t index = 0; index < program.arities[id]; ++index) {
            text += index == 0 ? '(' : ',';
            appendValue(text, *value++, index == 0 && name == ";", program);
        }
        if (program.arities[id] > 0)
            text += ')';
        else if (mayMerge[id] && mergesWithNext(word, module, program))
            text += ' ';
        if (text.size() >= partSize) {
            write(text);
            text.clear();
        }
    }
    write(text);
}

} // namespace sward::lsys
