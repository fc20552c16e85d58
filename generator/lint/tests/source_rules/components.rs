use crate::project::{CLIENT, Project, assert_each};

/// Each line of `cases`, with a test on a code in place of `TEST`, has one finding; with another
/// test, none.
#[track_caller]
fn assert_code_is_found(extension: &str, frame: &str, cases: &str) {
    let with = |test| -> String {
        let lines = cases.lines().map(str::trim).filter(|line| !line.is_empty());
        lines.map(|line| frame.replace("CASE", line).replace("TEST", test) + "\n").collect()
    };
    assert_each(CLIENT, extension, &["raw-error-code"], &with("e.error_code === wanted"));
    assert_each(CLIENT, extension, &[], &with("e.error_action === wanted"));
}

#[test]
fn vue_is_read() {
    let blocks = r#"
        <script>export default { computed: { a() { if (TEST) go() } } }</script>
        <script setup lang="ts" generic="T extends Array<B>">const a = <boolean>(TEST)</script>
        <i18n>{{ <b</i18n><style>a { b: "<c" }</style><script lang="tsx">f(<p>{TEST}</p>)</script>
        <script setup>const f = "</template>"</script><template><template #a>b</template>{{ TEST }}</template>"#;
    assert_code_is_found("vue", "CASE", blocks);
    let markup = r#"
        <p v-if="TEST">it's { a < b</p>
        <p :class="{ a: TEST }" v-else />
        <p @click.stop="if (TEST) go(); stop()" />
        <p v-on:[name]='() => TEST' />
        <p v-for="({ id }, index) of list.filter((e) => TEST)" />
        <p #item="{ a = TEST }" />
        <p v-show="a &amp;&amp; TEST" />
        <!-- {{ ( }} --><p v-pre><p>{{ ( }}</p>{{ ( }}</p>{{ a < b && TEST }}"#;
    assert_code_is_found("vue", "<template>CASE</template>", markup);
}

#[test]
fn svelte_is_read() {
    let cases = r#"
        <script lang="ts" generics="T extends { a: 1 }">export let getErrorCode: T; $: a = TEST</script>
        <script module>if (TEST) go()</script><style>a { b: c }</style>
        {#if a}{:else if TEST}{:else}it's{/if}
        {#each list.filter((e) => TEST) as { id = 1, ...rest }, index (id)}{/each}
        {#each list as Item[] as item (TEST)}{/each}{#each list}{/each}
        {#await load(TEST) then { a }}{:catch e}{/await}
        {#snippet row(a: A, b = TEST)}{@render c?.()}{/snippet}
        {@const { a }: A = f(TEST)}
        <p class="a {TEST ? "}" : '{'} b" {id} {...rest} />
        <p on:click={() => { if (TEST) go(`${a}}`) }}/>
        {/}/.test(a) /* } */ && TEST}<!-- {( -->"#;
    assert_code_is_found("svelte", "CASE", cases);
}

#[test]
fn astro_is_read() {
    let cases = r#"
        --- if (TEST) return Astro.redirect("/"); ---
        <script>const a: boolean = TEST</script><script type="application/ld+json">{"a": 1}</script>
        {TEST && <br><p @click="a">it's }</p>}
        {list.map((e) => { return <><!-- } --><li class={TEST ? "<b>" : ""}>a</li></> })}
        {list.map(({ a }) => <Tag {...a} b={TEST} />)}{a <b && "<p>"}
        {i<n && f<A>(b) ? <style>a { b: c }</style> : <p><p/><p>{TEST}</p></p>}
        <p title="{(" {...rest} id=`a${TEST}` /><code is:raw>{(</code>{/* } */}"#;
    assert_code_is_found("astro", "CASE", cases);
}

#[test]
fn findings_are_located_in_the_component_and_can_be_silenced() {
    let text = r#"<template>
  <p v-if="é && code === wanted" />
  <!-- faultbook-allow raw-error-code: a help page -->
  <Help topic="AUTH_TOKEN_EXPIRED" />
  <Help topic="AUTH_TOKEN_EXPIRED" />
</template>
<script setup>
const code = error.error_code
use("CART_LOCKED") // faultbook-allow raw-error-code: old links
use("CART_LOCKED")
</script>"#;
    let places = ["2:17", "5:16", "10:5"].map(|place| format!("app/a.vue:{place} raw-error-code"));
    assert_eq!(Project::new(CLIENT, &[("app/a.vue", text)]).findings(), places);
}

#[test]
fn what_cannot_be_read_is_named() {
    let nested = format!("{}{}", "{a && <p>".repeat(5_000), "</p>}".repeat(5_000));
    let endless = format!("{{a b{}", "{}}".repeat(20_000));
    for (extension, text, place) in [
        ("vue", "<template lang='pug'>p</template>", "1:1"),
        ("vue", "<template>\n<p :a='b c' /></template>", "2:10"),
        ("vue", "<template><p>", "1:1"),
        ("vue", "<script>\na = ;</script>", "2:5"),
        ("svelte", "\n<script lang='coffee'>a</script>", "2:1"),
        ("svelte", "<p>{a b}</p>{c}", "1:7"),
        ("svelte", "<!-- <script>", "1:1"),
        ("svelte", &endless, "1:4"),
        ("astro", "---\nconst a = ;\n---", "2:11"),
        ("astro", &nested, "1:1159"),
    ] {
        let name = format!("app/a.{extension}");
        let findings = Project::new(CLIENT, &[(&name, text)]).findings();
        assert_eq!(findings, [format!("{name}:{place} source-unread")], "{text:.80}");
    }
    let excused =
        "<!-- faultbook-allow source-unread: only layout -->\n<template lang='pug'>p</template>";
    assert_eq!(Project::new(CLIENT, &[("app/a.vue", excused)]).findings(), [""; 0]);
}
