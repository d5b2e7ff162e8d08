"""Real words that are one slip away from a word that rules look for, and are never repaired."""

from kreo.language.tokens import word_set

LOOKALIKES = word_set(
    """acts alight alters annul anther aright bagging bath bedsides begging bets bight binds bitter
    blonds bogging booed bras brutish bullion buts buys calked carts cation catting charting
    chewers chocked chucked clicks clod closet closets coats commandos commend commends
    competed compote concert concerted concerting conform conformed coolies cores corps cots
    coupe covert crate crated crested currant curse cusp dairy decease deceased decides decodes
    deports discord dripped drooped droops drunks dunner eater eats eights enduing endure ensue
    ester evens excerpt excise exits faction factions fakes fallowing fats feathers fiends fight
    filed finises finishers firmer form friction furling galleons garb gibing goggle gorge
    gorges gusts gutting haled hales handed hater hating haves hearer hearing hollows hover
    imperil inert infirm inset lasing layers liar lien linger listing lither litter litters
    lively locution loiters loner lost loving lusted lusting macrons massage massages mediation
    meres mete minuet modules moor moths mourning muddle mullion mussed neatest neatly nether
    niches noting paces panned parentheses parsons pats peach peter petering phase pierces
    placers planed ponds pots precious pres preset pried prolog provably quartets
    raided rally remainders remanded remanding revere reveres rewrote riding roes rubble rubes
    rules sating seeping seeps sentience sewing shard shipping shred shrive sills simmer singe
    singing sipping sitting skulls slat slipping sorter spilt sporing sported sprig sprung
    squired staffing stared staring starling starred starring stars stated stating steam
    steeling stepping stiffing stoners stooping stroke stropping subset summery super tables
    tacking tanks tasking tents thins thorough threes thrive tickled tickling tiers tiled
    tilling tilted titter tittle tolling tone tones tough tread tricked tricking tripe trough
    truing tucked tucking unblock walking wandering waned warding wets whereas whither workaday
    writers
    """
)
