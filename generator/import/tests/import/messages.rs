use super::*;

fn one_message(file: &str, text: &str, keys: &str) -> Outcome {
    let list = format!(
        "A_B: {{source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: k, messageArgContextKeys: [{keys}]}}"
    );
    let content =
        if file.ends_with(".json") { format!("{{\"k\": {text:?}}}") } else { format!("k={text}") };
    run(&[("errors.yaml", &list), (file, &content)], &[&format!("en={file}")])
}

#[test]
fn each_dialect_becomes_icu() {
    for (text, keys, icu) in [
        ("%s has %d", "a, b", "{a} has {b}"),
        ("%2$s, %1$s, %2$s", "a, b", "{b}, {a}, {b}"),
        ("%(b)s %@", "a, b", "{b} {a}"),
        ("%d%% of %dkm", "a, b", "{a}% of {b}km"),
        ("'%s' isn't l'%s", "a, b", "''{a}'' isn't l''{b}"),
        ("''%s'' {} {\"x\": 1}", "a", "''''{a}'''' '{}' '{'\"x\": 1'}'"),
        ("%s%s", "a, b", "{a}{b}"),
        ("%s at https://a.example/a%20b%2Fc", "a", "{a} at https://a.example/a%20b%2Fc"),
        ("%s at https://a.example/%EC%95%88", "a", "{a} at https://a.example/%EC%95%88"),
        ("%s, %s or %s", "a, b, a", "{a}, {b} or {a}"),
        ("{1} of {0}", "a, b", "{b} of {a}"),
        ("''{0}'' can''t, isn't '{'", "a", "''{a}'' can't, isn't '{'"),
        ("{0,number} {0}%saved", "a", "{a, number} {a}%saved"),
        ("{{b}} '{{ a }}' {{{a}}} {{- b}} 5%%", "a, b", "{b} ''{a}'' {a} {b} 5%%"),
        ("{a, plural, one {# x} other {{b}}}", "a, b", "{a, plural, one {# x} other {{b}}}"),
        ("{0, select, x {it''s} other {{1}}}", "a, b", "{a, select, x {it's} other {{b}}}"),
        ("100% sure, 50%discount, '' and {", "", "100% sure, 50%discount, '''' and '{'"),
        ("NO", "", "NO"),
        ("two\nlines: #1 😀", "", "two\nlines: #1 😀"),
    ] {
        let outcome = one_message("en.json", text, keys);
        assert_eq!(outcome.finds(&[]).message("en", "A_B").unwrap(), icu, "{text}");
    }
}

#[test]
fn a_doubled_apostrophe_follows_the_rest_of_its_file() {
    let list = "A_B: {source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: k}";
    for (file, icu) in [
        ("k=can''t", "can't"),
        ("k=can''t\nother={0}", "can't"),
        ("k=not '' or 5%%\nother=%s", "not '''' or 5%"),
    ] {
        let outcome = run(&[("a.yaml", list), ("messages", file)], &["en=messages"]);
        assert_eq!(outcome.message("en", "A_B").unwrap(), icu);
    }
}

#[test]
fn a_reading_that_had_to_be_chosen_is_a_warning() {
    for (text, icu) in [
        ("'{0}' is taken", "''{a}'' is taken"),
        ("l'{a} est", "l''{a} est"),
        ("%s in {braces}", "{a} in '{'braces'}'"),
    ] {
        let outcome = one_message("en.properties", text, "a");
        outcome.finds(&["en.properties:1 warn message-syntax"]);
        assert_eq!(outcome.message("en", "A_B").unwrap(), icu);
    }
}

#[test]
fn a_text_that_cannot_be_converted_is_reported_and_the_fallback_stands_in() {
    for (text, problem) in [
        ("%s and %s", "value number 2 has no key"),
        ("%0$s", "`%0$s` has no equal"),
        ("{1}", "value number 2 has no key"),
        ("{{name}}", "`name` has no key"),
        ("%.2f", "`%.2f` has no equal"),
        ("%x then %s", "`%x` has no equal"),
        ("{{a, currency}}", "`{{a, currency}}` has no equal"),
        ("{{a}} has %d", "`%d` is not in the dialect"),
        ("%s of {0}", "`{0}` is not in the dialect"),
        ("got {}", "`{}` has no equal"),
        ("{0,date}", "`date` is not a supported format"),
        ("{0,choice,0#none|0.5#some}", "has no equal"),
    ] {
        let outcome = one_message("en.properties", text, "a");
        outcome.finds(&["en.properties:1 error"]);
        assert!(
            outcome.files["locales/en.yaml"].contains("k: Something went wrong. # not imported")
        );
        assert!(outcome.files["NOT-IMPORTED.txt"].contains(problem));
    }
}

#[test]
fn translations_are_held_against_the_default_locale() {
    let list = "\
A_X: {source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: a.x, messageArgContextKeys: [p, q]}
A_Y: {source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: a.x.y}
A_Z: {source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: a.z}";
    let english = r#"{"a": {"x": "%s %s", "x.y": "Y", "z": "Z \ud83d\ude00"}, "menu": "Menu"}"#;
    let korean = "ko:\n  a.x: '%2$s'\n  a.z: '%s'\n  api.error.fallback: 실패";
    let outcome = run(
        &[("a.yaml", list), ("en.json", english), ("ko.yml", korean)],
        &["en=en.json", "ko_kr=ko.yml"],
    );
    outcome.finds(&[
        "a.yaml:2 warn translation-missing: `a.x.y` has no text in `ko-KR`",
        "ko.yml:2 warn message-argument: the placeholders of `a.x` differ",
        "ko.yml:3 error message-argument: the `ko-KR` text of `a.z` is left out",
    ]);
    assert_eq!(outcome.files["locales/ko-KR.yaml"], "api.error.fallback: 실패\na.x: \"{q}\"\n");
    assert_eq!(outcome.message("en", "A_Z").unwrap(), "Z 😀");
    assert_eq!(outcome.notes, ["no descriptor uses 1 of the keys in `en.json`: `menu`"]);
}

#[test]
fn codes_share_a_key_only_while_their_texts_are_the_same() {
    let sheet = format!(
        "{HEADER}\nA_W,A,MOBILE_APP,RETRY,k,name,%s is taken\nA_X,A,MOBILE_APP,FIX_REQUEST,k,name,\n\
         A_Y,A,MOBILE_APP,RETRY,k,title,\nA_Z,A,MOBILE_APP,RETRY,k,,Taken"
    );
    let outcome = run(&[("a.csv", &sheet)], &[]);
    outcome.finds(&[
        "a.csv:4 warn duplicate: `A_Y` is given the key `k.a_y`",
        "a.csv:5 warn duplicate",
    ]);
    let texts = ["A_W", "A_X", "A_Y", "A_Z"].map(|code| outcome.message("en", code).unwrap());
    assert_eq!(texts, ["{name} is taken", "{name} is taken", "{title} is taken", "Taken"]);
}

#[test]
fn a_file_of_an_unknown_kind_with_none_of_the_keys_stops_the_import() {
    let list = "A_B: {source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: k}";
    let outcome = run(&[("a.yaml", list), ("en.po", "msgid \"k\"\nmsgstr \"K\"")], &["en=en.po"]);
    assert!(outcome.finds(&["en.po:1 error not-imported: no key in this file"]).files.is_empty());
}

#[test]
fn a_language_without_any_error_text_yet_is_imported() {
    let list = "A_B: {source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: k}";
    let files = [
        ("a.yaml", list),
        ("en.yaml", "k: K"),
        ("ja.yaml", "menu: M"),
        ("ko.properties", "menu=M"),
    ];
    let outcome = run(&files, &["en=en.yaml", "ja=ja.yaml", "ko=ko.properties"]);
    outcome.finds(&["a.yaml:1 warn translation-missing"; 2]);
    assert_eq!(outcome.catalog().locales.len(), 3);
}

#[test]
fn a_mapping_that_is_no_plural_is_reported_where_it_stands() {
    let list = "A_B: {source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: k}";
    let files =
        [("a.yaml", list), ("en.yaml", "k: K"), ("de.yaml", "de:\n  k: {title: A, body: B}")];
    run(&files, &["en=en.yaml", "de=de.yaml"])
        .finds(&["de.yaml:2 error message-syntax: the `de` text of `k` is left out"]);
}
