#include "core/files/json_text.h"

#include "core/base/text.h"
#include "core/lsystem/syntax/limits.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace sward {
namespace {

/// Builds the values, and tracks the JSON path for error messages. The library's own builder accepts duplicate keys,
/// and copies an object's members each time that it grows.
class JsonBuilder final : public nlohmann::json_sax<Json> {
public:
    JsonBuilder(std::string_view text, Json& root) : text_(text), root_(root) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& value) override { return add(value); }
    bool binary(binary_t& value) override { return add(value); }
    bool start_object(std::size_t /*size*/) override { return pushScope(); }
    bool start_array(std::size_t /*size*/) override { return pushScope(); }

    bool end_object() override {
        Scope& scope = scopes_[--depth_];
        Json::object_t members;
        members.reserve(scope.keys.size());
        for (std::size_t index = 0; index < scope.keys.size(); ++index)
            members.emplace_back(std::move(scope.keys[index]), std::move(scope.items[index]));
        return add(std::move(members));
    }

    bool end_array() override {
        Json::array_t& items = scopes_[--depth_].items;
        return add(Json::array_t(std::make_move_iterator(items.begin()), std::make_move_iterator(items.end())));
    }

    bool key(string_t& name) override {
        std::vector<std::string>& keys = scopes_[depth_ - 1].keys;
        const bool isRepeated = std::ranges::find(keys, name) != keys.end();
        keys.push_back(name);
        if (isRepeated)
            throw Error("this key is given twice; remove one", {.jsonPath = path(depth_)});
        // Keys are found by linear search, which would take minutes for a million.
        if (keys.size() > maxKeys)
            throw Error(fmt::format("this object has more keys than the limit of {}", withCommas(maxKeys)),
                        {.jsonPath = path(depth_ - 1)});
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override {
        const auto at = static_cast<std::uint32_t>(std::min(position - 1, text_.size()));
        throw Error("this is not valid JSON: " + explainError(at, error.what()), locate(text_, {at, at}));
    }

private:
    static constexpr std::size_t maxKeys = 10'000;

    /// An open object, or an array if it has no keys.
    struct Scope {
        std::vector<std::string> keys;
        Json::array_t items;
    };

    bool add(Json value) {
        (depth_ == 0 ? root_ : scopes_[depth_ - 1].items.emplace_back()) = std::move(value);
        return true;
    }

    bool pushScope() {
        if (depth_ == scopes_.size())
            throw Error(fmt::format("the JSON nests deeper than the limit of {}", lsys::maxNesting),
                        {.jsonPath = path(3)});
        scopes_[depth_].keys.clear();
        scopes_[depth_++].items.clear();
        return true;
    }

    std::string path(std::size_t depth) const {
        std::string text;
        for (const Scope& scope : std::span(scopes_).first(depth))
            text += scope.keys.empty() ? fmt::format("[{}]", scope.items.size())
                                       : (text.empty() ? "" : ".") + scope.keys.back();
        return text;
    }

    std::string explainError(std::size_t at, std::string_view parserMessage) const {
        if (at == text_.size())
            return "unexpected end of file; it may be truncated";
        const std::size_t before = text_.substr(0, at).find_last_not_of(" \t\r\n");
        if ((text_[at] == '}' || text_[at] == ']') && before != std::string_view::npos && text_[before] == ',')
            return fmt::format("remove the comma before this '{}'", text_[at]);
        if (text_[at] == '/' || text_[at] == '#')
            return "comments are not allowed; remove this one";
        if (text_[at] == '\'' || text_.substr(at).starts_with("“"))
            return "text needs straight double quotes, \"like this\"";
        const std::size_t dash = parserMessage.find(" - ");
        parserMessage = parserMessage.substr(dash == std::string_view::npos ? parserMessage.find("] ") + 2 : dash + 3);
        return std::string(parserMessage.substr(0, parserMessage.find("; last read")));
    }

    std::string_view text_;
    Json& root_;
    std::vector<Scope> scopes_ =
        std::vector<Scope>(lsys::maxNesting); ///< Those past `depth_` are kept for their memory.
    std::size_t depth_ = 0;
};

/// True for numbers, points and flat objects of them; false for lists of strings or objects.
bool fitsOneLine(const Json& json) {
    if (json.is_array())
        return json.empty() || json[0].is_number() || std::ranges::all_of(json, [](const Json& item) {
                   return item.is_array() && std::ranges::all_of(item, &Json::is_number);
               });
    return !json.is_object() ||
           std::ranges::all_of(json, [](const Json& member) { return !member.is_object() && fitsOneLine(member); });
}

void appendJson(std::string& text, const Json& json, std::size_t depth) {
    if (json.is_number_float()) {
        fmt::format_to(std::back_inserter(text), "{}", json.get<double>() + 0.0);
        return;
    }
    if (!json.is_structured()) {
        text += json.dump(-1, ' ', false, Json::error_handler_t::replace);
        return;
    }
    const bool oneLine = depth > 0 && fitsOneLine(json);
    text += json.is_array() ? '[' : '{';
    for (auto item = json.begin(); item != json.end(); ++item) {
        if (item != json.begin())
            text += oneLine ? ", " : ",";
        if (!oneLine)
            text += "\n" + std::string(2 * depth + 2, ' ');
        if (json.is_object())
            text += Json(item.key()).dump() + ": ";
        appendJson(text, *item, depth + 1);
    }
    if (!oneLine)
        text += "\n" + std::string(2 * depth, ' ');
    text += json.is_array() ? ']' : '}';
}

} // namespace

Result<Json> parseJson(std::string_view text) {
    return catchErrors([&] {
        orThrow(requireUtf8(text));
        Json root;
        JsonBuilder builder(text, root);
        Json::sax_parse(text, &builder);
        return root;
    });
}

std::string formatJson(const Json& json) {
    std::string text;
    appendJson(text, json, 0);
    return text + "\n";
}

} // namespace sward
