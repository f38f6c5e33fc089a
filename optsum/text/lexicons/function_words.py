"""Short stop lists, and the classes of words that the concept model tells apart.

The library's stop lists for these languages drop content words: "fire", "Menschen", "война".
"""

FUNCTION_WORDS = {
    "en": """
        a about above after again against all also am an and any are aren as at be because been
        before being below between both but by can cannot could couldn d did didn do does doesn
        doing don down during each few for from further had hadn has hasn have haven having he
        her here hers herself him himself his how i if in into is isn it its itself just ll m
        may me might more most must my myself no nor not now of off on once only or other our
        ours ourselves out over own re s same shall she should shouldn so some such t than that
        the their theirs them themselves then there these they this those through to too under
        until up upon ve very was wasn we were weren what when where which while who whom whose
        why will with would wouldn you your yours yourself yourselves
    """,
    "de": """
        ab aber alle allem allen aller alles als also am an andere anderen auch auf aus bei beim
        bereits bin bis bist da dabei dadurch dafür daher damit danach dann daran darauf das
        dass daß davon dazu dem den denen denn der deren des deshalb dessen dich die dies diese
        diesem diesen dieser dieses dir doch dort du durch ein eine einem einen einer eines
        einige er es etwa etwas euch für gegen gewesen habe haben hat hatte hatten hätte hier
        ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres im in ins ist ja jede jeder jedoch
        kann kein keine keinen konnte können man mehr mein meine mich mir mit muss müssen nach
        nachdem neben nicht noch nun nur ob oder ohne schon sehr sei sein seine seinem seinen
        seiner seines seit selbst sich sie sind so soll sollte sondern sowie über um und uns
        unser unsere unter vom von vor während war wäre waren was wegen weil welche wenn wer
        werden wie wieder wir wird wo worden wurde würde wurden zu zudem zum zur zwischen
    """,
    "fr": """
        a à afin ai ainsi alors après au aucun aussi autre autres aux avaient avait avant avec
        avez avoir avons c ça car ce ceci cela celle celles celui ces cet cette ceux chaque chez
        comme contre d dans de depuis des dès donc dont du elle elles en encore entre es est et
        étaient était été êtes être eu eux ici il ils j je jusqu l la là le les leur leurs lors
        lorsque lui m ma mais me même mes moi moins mon n ne ni non nos notre nous on ont ou où
        par parce pas pendant peut plus pour puis qu quand que quel quelle qui quoi s sa sans se
        selon sera serait seront ses si soit sommes son sont sous suis sur t ta te tes toi ton
        tous tout toute toutes très tu un une vers vos votre vous y
    """,
    "es": """
        a además al algo algunos ante antes aquí así aunque cada como cómo con contra cual
        cuando de del desde donde durante e el él ella ellas ello ellos en entre era eran es esa
        esas ese eso esos esta está estaba están estar estas este esto estos fue fueron ha haber
        había han hasta hay he hemos la las le les lo los más me mi mí mientras mis mismo muy ni
        no nos nosotros nuestra nuestro o otra otras otro otros para pero por porque puede pues
        que qué quien se sea según ser será si sí sido sin sobre solo son su sus también tan
        tanto te tiene tienen toda todas todo todos tras tu tú un una unas uno unos usted y ya
        yo
    """,
    "pt": """
        a à ainda ao aos apenas após aquela aquele aqui as às assim até cada com como contra da
        das de dela dele deles depois desde do dos durante e é ela elas ele eles em entre era
        eram essa essas esse esses esta está estão estas estava este estes eu foi foram há isso
        isto já lhe mais mas me mesmo meu minha muito na não nas nem no nos nós nossa nosso num
        numa o onde os ou outra outro outros para pela pelas pelo pelos pode por porque qual
        quando que quem são se seja sem ser será seu seus sido só sobre sua suas também te tem
        têm ter tinha toda todas todo todos um uma você
    """,
    "it": """
        a ad agli ai al all alla alle allo altri altro anche ancora avere aveva c che chi ci ciò
        come con contro così cui d da dagli dai dal dall dalla dalle degli dei del dell della
        delle dello di dopo dove durante e è ed egli era erano essere fra fu già gli ha hanno ho
        i il in io l la le lei li lo loro lui ma me mentre mi mia mio molto ne negli nei nel
        nell nella nelle noi non nostro o ogni per perché però più poi può quale quando quella
        quello questa queste questi questo qui sarà se senza si sia solo sono su sua sue sui sul
        sull sulla suo suoi ti tra tu tutti tutto un una uno vi voi
    """,
    "ru": """
        а без более будет будут бы был была были было быть в вам вас ведь весь во вот все всё
        всего всех вы где да даже для до его ее её ей ему если есть еще ещё же за здесь и из или
        им их к как какой когда которая которого которое которой которые который которых кто ли
        либо между меня мне может можно мой мы на над нам нас наш не него нее неё ней нет ни ним
        них но ну о об однако он она они оно от очень перед по под после потому поэтому при про
        с сам свое своего своей свои своих свой свою себе себя со так также такой там те тебя
        тем то тогда того тоже только том тот ты у уже хотя чего чем через что чтобы эта эти
        этим этих это этого этой этом этот эту я
    """,
}

WORD_CLASSES = {
    "personal": {
        "en": "i me my we us our you your",
        "de": "ich mich mir mein meine wir uns unser unsere du dich dir",
        "fr": "je j me moi mon ma mes nous notre nos vous votre vos tu",
        "es": "yo me mi mis nosotros nos nuestro nuestra tú te usted",
        "pt": "eu me meu minha nós nosso nossa você",
        "it": "io mi mio mia noi nostro nostra tu ti voi",
        "nl": "ik mij mijn wij we ons onze jij je u",
        "ru": "я меня мне мой мы нас нам наш ты вы вас вам",
        "zh": "我 我们 我們 你 你们 你們 您 咱们",
    },
    "reporting": {
        "en": "said says told monday tuesday wednesday thursday friday saturday sunday",
        "de": "sagte sagt",
        "fr": "déclaré dit",
        "es": "dijo",
        "pt": "disse",
        "it": "detto",
        "nl": "zei zegt",
        "ru": "сказал заявил",
    },
    "pointing": {
        "en": "this that these it so there here what if but just now then",
    },
    "linking": {
        "en": "of to in is are was were",
        "de": "in von zu ist sind war",
        "fr": "de à est sont",
    },
    "article": {
        "en": "the a an",
        "de": "der die das ein eine",
        "fr": "le la les l un une",
        "es": "el la los las un una",
        "pt": "o a os as um uma",
        "it": "il lo la l le gli un una",
        "nl": "de het een",
    },
}
