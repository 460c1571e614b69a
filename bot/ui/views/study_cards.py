"""The card of what a ladder's past says of its K."""

from bot.rating.forecast.odds import COIN_LOSS
from bot.rating.systems import unless_plain_elo
from bot.services.views.predicting.studies import Study
from bot.text import count, percent
from bot.ui.kit.reply import Reply


def insights(study: Study) -> Reply:
    found, rules = study.insights, study.rules
    matches = count(found.matches, "match", "matches")
    if not found.beats_coin:
        lines = [
            "**These ratings predict no better than a coin yet.**",
            f"After {matches}, luck alone could explain the results. That may be a lucky game, "
            "evenly matched players, or too few matches to tell. There is no reason to change K.",
        ]
    elif found.worth_switching:
        lines = [
            f"**K {found.best_k:g} would have predicted better than K {rules.k:g}.**",
            f"Over {matches}, the evidence is strong enough to switch: `/settings k "
            f"value:{found.best_k:g} recalculate:True`, naming this ladder.",
        ]
    else:
        lines = [f"**Keep K {rules.k:g}.**"]
        if found.best_k == rules.k:
            lines.append(f"Over {matches}, no other K did better.")
        else:
            lines.append(
                f"Over {matches}, K {found.best_k:g} did best, but its lead is too small or too "
                "unsure to switch."
            )
    if found.matches:
        lines += [
            "",
            f"Luck so far: **{found.luck:.0%}** of the results is not explained by ratings.",
            f"The higher-rated side scored {percent(found.favourite_score)}.",
            f"Log loss, lower is better: K {rules.k:g} {found.current_loss:.3f}, "
            f"best (K {found.best_k:g}) {found.best_loss:.3f}, a coin {COIN_LOSS:.3f}.",
        ]
    used = unless_plain_elo(rules)
    if used:
        lines.insert(0, f"This ladder uses {used}. The rest is about Elo with one K.")
    return Reply(f"Insights · {study.ladder}", lines, private=True)
