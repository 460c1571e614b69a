async def test_a_search_for_members_may_go_unanswered(discord, bot):
    assert (await discord.ask("report ranking", order="me > P2")).button("Use @p2")
    discord.members = None
    question = await discord.ask("report ranking", order="me > P2")
    assert question.deferred and question.button("Add P2 as a guest")
