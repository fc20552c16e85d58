//! What a client shows for an error that it cannot put into words, where the files have no such text.

pub(super) const ENGLISH: &str = "Something went wrong.";

pub(super) fn in_language(tag: &str) -> Option<&'static str> {
    let mut subtags = tag.split('-');
    Some(match subtags.next()? {
        "de" => "Etwas ist schiefgelaufen.",
        "en" => ENGLISH,
        "es" => "Algo salió mal.",
        "fr" => "Une erreur est survenue.",
        "it" => "Si è verificato un errore.",
        "ja" => "問題が発生しました。",
        "ko" => "문제가 발생했습니다.",
        "pt" => "Ocorreu um erro.",
        "ru" => "Что-то пошло не так.",
        "zh" if matches!(subtags.next(), Some("Hant" | "TW" | "HK" | "MO")) => "發生錯誤。",
        "zh" => "出现错误。",
        _ => return None,
    })
}
