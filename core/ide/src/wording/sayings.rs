//! How the built-ins and the library are put. `{0}` is the first argument, and a part in square
//! brackets goes when its argument is not given. What has no row here is put by its name.

/// What is said of the subject when it holds, and when it does not.
pub const CONDITIONS: &[(&str, &str, &str)] = &[
    ("is_room", "{0} is a room", "{0} is no room"),
    ("is_kind", "{0} is a kind", "{0} is no kind"),
    ("sees", "sees {0}", "does not see {0}"),
    ("seen_by", "is seen by {0}", "is not seen by {0}"),
    ("would_see", "would see {0}", "would not see {0}"),
    ("is_missing", "finds {0} gone", "does not miss {0}"),
    ("knows_dead", "knows {0} to be dead", "believes {0} alive"),
    ("within_earshot", "is in earshot of {0}", "is out of earshot of {0}"),
    ("within_reach", "can reach {0}", "cannot reach {0}"),
    ("is_within", "is within {1} of {0}", "is not within {1} of {0}"),
    ("clear_line", "{1} is in view of {0}", "{1} is hidden from {0}"),
    ("carries", "carries {0}", "does not carry {0}"),
    ("doing", "is doing {0}", "is not doing {0}"),
    ("pursuing", "pursues {0}", "does not pursue {0}"),
    ("ready", "is ready to {0}", "is not ready to {0}"),
    ("knows", "knows {0}", "does not know {0}"),
    ("knows_of", "knows of {0}", "does not know of {0}"),
    ("knows_stolen", "knows {0} to be stolen", "does not know {0} to be stolen"),
    ("is_enemy", "has {0} as an enemy", "does not have {0} as an enemy"),
    ("is_ally", "has {0} as an ally", "does not have {0} as an ally"),
    ("is_neutral", "is neutral to {0}", "is not neutral to {0}"),
    ("has_told", "has told {0} of {1}", "has not told {0} of {1}"),
    ("has_gone", "{0} has gone", "{0} is still there"),
    ("active", "has {0} at work", "does not have {0} at work"),
    ("chance", "by a chance of {0}", "but for a chance of {0}"),
    ("won", "the game is won", "the game is not won"),
    ("lost", "the game is lost", "the game is not lost"),
];

pub const VALUES: &[(&str, &str)] = &[
    ("nearest", "the nearest {0}"),
    ("seen", "each {0} in sight"),
    ("near", "each {0} within {1}"),
    ("all", "every {0}"),
    ("last_seen", "where {0} was last seen"),
    ("since_seen", "time since seeing {0}"),
    ("whereabouts", "the place of {0}"),
    ("distance", "distance[ from {1}] to {0}"),
    ("walking_distance", "the walk[ from {1}] to {0}"),
    ("bearing", "the bearing of {0}"),
    ("offset", "{2} from {0} toward {1}"),
    ("centre", "the middle of {0}"),
    ("random_spot", "a spot around {0}"),
    ("likely_spot", "where {0} may be"),
    ("open_cells", "the cells[ within {1}] of {0}"),
    ("cover", "cover from {0} within {1}"),
    ("inventory", "what it carries[ of {0}]"),
    ("state_time", "time in this state"),
    ("recall", "{1} of {0}"),
    ("like", "liking of {0}"),
    ("trust", "trust in {0}"),
    ("awareness", "awareness of {0}"),
    ("light", "the light at {0}"),
    ("hour", "the hour"),
    ("day", "the day"),
    ("time", "the time"),
    ("count", "the number of {0}"),
    ("min", "the lesser of {0} and {1}"),
    ("max", "the greater of {0} and {1}"),
    ("random", "{0} to {1}"),
    ("pick", "one of {0}"),
    ("curve", "a curve of {0}"),
];

/// Goals, actions and procedures. Arguments that a row leaves out are for the details to show.
pub const DEEDS: &[(&str, &str)] = &[
    ("walk", "walk to {0}"),
    ("move", "move {1} toward {0}"),
    ("turn", "turn by {0}"),
    ("steer", "steer by {0}"),
    ("give", "give {0} to {1}"),
    ("perform", "{0} for {1}"),
    ("idle", "stand idle"),
    ("go_to", "go to {0}"),
    ("follow_path", "patrol {0}"),
    ("wander", "wander[ around {0}]"),
    ("deliver", "deliver {0} to {1}"),
    ("approach", "approach {0}"),
    ("sell", "sell to {0}"),
    ("converse", "talk with {0}"),
    ("find_again", "find {0} again"),
    ("search", "search {0}"),
    ("track_down", "track down {0}"),
    ("flee", "flee from {0}"),
    ("follow", "follow {0}"),
    ("call_for_help", "call for help[ against {0}]"),
    ("guard_post", "stand guard at {0}"),
    ("take_cover", "take cover from {0}"),
    ("keep_schedule", "keep a schedule"),
    ("ask_about", "ask {0} about {1}"),
    ("ask", "ask {0} about {1}"),
    ("open_door", "open {0}"),
    ("close_door", "close {0}"),
    ("look", "turn the head to {0}"),
    ("add_status", "become {0}[ for {1}]"),
    ("remove_status", "stop being {0}"),
    ("remember", "remember {1} of {0}"),
    ("mark_enemy", "mark {0} as an enemy"),
    ("mark_ally", "mark {0} as an ally"),
    ("announce", "tell {0} {1}"),
];

pub const EVENTS: &[(&str, &str)] = &[
    ("see", "sees someone"),
    ("glimpse", "glimpses someone"),
    ("lose", "loses sight of someone"),
    ("hear", "hears speech"),
    ("spoken_to", "is spoken to"),
    ("noise", "hears a noise"),
    ("hurt", "is hurt"),
    ("die", "dies"),
    ("see_die", "sees someone die"),
    ("given", "is given something"),
    ("moved", "is moved"),
    ("witness", "witnesses a deed"),
    ("asked", "is asked something"),
    ("learn", "learns something"),
    ("message", "gets a message"),
    ("hit", "lands a blow"),
    ("kill", "kills"),
    ("healed", "is healed"),
    ("take", "picks something up"),
    ("become", "gains a status"),
    ("exit", "is over"),
    ("interrupt", "is interrupted"),
    ("resume", "resumes"),
];

pub fn find(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|row| row.0 == name).map(|row| row.1)
}

/// None if an argument that the saying needs is not given.
pub fn fill(saying: &str, arguments: &[String]) -> Option<String> {
    let part = |part: &str| {
        let mut pieces = part.split('{');
        let start = pieces.next()?.to_owned();
        pieces.try_fold(start, |text, piece| {
            let (index, rest) = piece.split_once('}')?;
            Some(text + arguments.get(index.parse::<usize>().ok()?)? + rest)
        })
    };
    let parts = saying.split(['[', ']']).enumerate();
    parts.map(|(at, text)| part(text).or((at % 2 == 1).then(String::new))).collect()
}
