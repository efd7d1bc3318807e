// Compares what the programs printed, and the files that they wrote.
#include "verify/compare/text.h"

#include "support/strings.h"

static const char *layout_of_file(const Comparison *c, const char *name) {
    FOR_EACH (const char, option, c->options->outputs)
        if (equals(output_file(c->arena, option), name))
            return output_layout(option);
    return NULL;
}

// The result of a CUDA run that does not agree with the first, or NULL.
static const Contents *find_variant(const Comparison *c, const Output *expected,
                                    ElementRules *rules) {
    FOR_EACH (const Run, run, c->reference) {
        const Output *again = run_output(run, expected->name);
        if (!again || again->contents.size != expected->contents.size)
            continue;
        Difference d = contents_compare(c->arena, &expected->contents, &again->contents, rules);
        rules->spread = d.largest_error;
        if (d.differs)
            return &again->contents;
    }
    return NULL;
}

static Score compare_binary(Comparison *c, const Output *expected, const Output *actual,
                            const char *title, const char *layout) {
    if (expected->contents.size != actual->contents.size) {
        add_finding(c, TOPIC_FILES, "%s has %zu bytes, but %zu with CUDA", title,
                    actual->contents.size, expected->contents.size);
        return (Score){.compared = 1};
    }
    ElementRules rules = {.layout = layout || expected->is_found ? layout : "?",
                          .tolerance = c->options->tolerance};
    const Contents *variant = find_variant(c, expected, &rules);
    rules.variant = variant;
    Difference d = contents_compare(c->arena, &expected->contents, &actual->contents, &rules);
    const char *doubt = describe_doubt(c->arena, &d);
    if (d.differs)
        add_finding(c, TOPIC_FILES, "%s: %s", title, describe_difference(c->arena, &d))
            ->difference = d;
    else if (doubt)
        add_doubt(c, TOPIC_FILES, title, "%s: %s. --ignore-file sets it aside", title, doubt);
    else if (variant)
        add_note(c, title, "set aside the parts of %s that differ between runs with CUDA", title);
    else if (d.is_guessed)
        add_note(c, title, "compared %s as the reals that it seems to be", title);
    return (Score){.compared = !variant, .sampled = d.is_sampled};
}

// Why an output is left out, or NULL. A file with a new name in each run is only in the first.
static const char *excuse_for(const Comparison *c, const Output *expected) {
    if (strings_contain(c->options->ignored_files, expected->name))
        return "--ignore-file names it";
    if (expected->is_found && c->reference.count > 1 &&
        !run_output(c->reference.items[1], expected->name))
        return "only one of two runs with CUDA wrote it";
    return NULL;
}

static Score compare_output(Comparison *c, const Output *expected, const Run *port, Topic topic) {
    const char *name = expected->name, *excuse = excuse_for(c, expected);
    const char *title = topic == TOPIC_FILES ? name : *name ? "standard error" : "standard output";
    const char *layout = layout_of_file(c, name);
    const Output *actual = run_output(port, name);
    if (excuse) {
        add_note(c, title, "set aside %s: %s", title, excuse);
        return (Score){.set_aside = 1};
    }
    if (!actual) {
        add_finding(c, topic, "the port did not write %s", title);
        return (Score){0};
    }
    bool is_text = topic == TOPIC_FILES ? !layout && contents_is_text(&expected->contents)
                                        : contents_is_whole(&expected->contents);
    Score score = is_text && contents_is_whole(&actual->contents)
                      ? compare_text(c, port, name, title, topic)
                      : compare_binary(c, expected, actual, title, layout);
    if (topic != TOPIC_FILES)
        return score;
    return (Score){.compared = score.compared > 0,
                   .identical = score.compared && expected->contents.hash == actual->contents.hash,
                   .sampled = score.sampled,
                   .set_aside = !score.compared};
}

// The scores are those of the port's first run. Later ones can only add findings.
void compare_outputs(Comparison *c) {
    FOR_EACH (const Run, port, c->port) {
        if (run_crashed(port) || c->scores[TOPIC_OUTPUT].failed || c->scores[TOPIC_FILES].failed)
            break;
        FOR_EACH (const Output, expected, c->reference.items[0]->outputs) {
            if (expected->is_found && port_index > 0)
                continue;
            bool is_stream = !*expected->name || equals(expected->name, STANDARD_ERROR);
            Topic topic = is_stream ? TOPIC_OUTPUT : TOPIC_FILES;
            Score score = compare_output(c, expected, port, topic), *total = &c->scores[topic];
            if (port_index > 0)
                continue;
            total->compared += score.compared;
            total->identical += score.identical;
            total->sampled += score.sampled;
            total->set_aside += score.set_aside;
        }
    }
}
