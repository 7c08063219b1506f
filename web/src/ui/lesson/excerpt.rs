//! A few lines of a scenario, in colour.

use std::ops::Range;

use glassmind_ide::assist::highlight;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct ExcerptProps {
    pub text: AttrValue,
    /// The bytes that a control has filled in.
    #[prop_or_default]
    pub answer: Range<usize>,
    /// The line that is running, counted from 0.
    #[prop_or_default]
    pub running: Option<usize>,
}

#[component]
pub fn Excerpt(ExcerptProps { text, answer, running }: &ExcerptProps) -> Html {
    let styles = use_memo(text.clone(), |text| highlight(text));
    let stretch = |bytes: Range<usize>| -> Html {
        let (mut nodes, mut at) = (Vec::new(), bytes.start);
        for (styled, class) in
            styles.iter().filter(|it| it.0.end > bytes.start && it.0.start < bytes.end)
        {
            let styled = styled.start.max(at)..styled.end.min(bytes.end);
            nodes.push(text[at..styled.start].into());
            at = styled.end;
            nodes.push(html! { <span class={*class}>{ &text[styled] }</span> });
        }
        nodes.into_iter().chain([text[at..bytes.end].into()]).collect()
    };
    let mut start = 0;
    let line = |(number, line): (usize, &str)| {
        let (first, end) = (start + line.len() - line.trim_start().len(), start + line.len());
        let [from, to] = [answer.start, answer.end].map(|at| at.clamp(first, end));
        let style = format!("--indent: {}ch", first - start);
        start = end + 1;
        html! {
            <code {style} class={(*running == Some(number)).then_some("running")}>
                { stretch(first..from) }
                if from < to { <mark>{ stretch(from..to) }</mark> }
                { stretch(to..end) }
            </code>
        }
    };
    html! { <div class="excerpt">{ for text.split('\n').enumerate().map(line) }</div> }
}
