### The pack `elves` in German. Model-translated: no native speaker has checked it.

## The engine's own phrases

kith-language = Deutsch
kith-list-comma = {", "}
kith-list-and = {" und "}
kith-nobody = niemand
kith-someone = jemand
kith-none = nichts
kith-decimal-mark = ,
kith-line = { $label } { $value }
kith-line-timed = { $label } { $value }, { $left }
kith-about = { $label } wegen { $about }
kith-days-left =
    { $count ->
        [one] noch { $count } Tag
       *[other] noch { $count } Tage
    }
kith-under-a-day-left = weniger als ein Tag übrig
kith-ticks-left =
    { $count ->
        [one] noch { $count } Takt
       *[other] noch { $count } Takte
    }
kith-base = Grundwert
kith-other = Sonstiges
kith-limit = Begrenzung
kith-pending = Noch nicht verrechnet

## Bonds

scores-strength = Stärke
    .doc = Wie sehr ein Elf einen anderen mag. Eine neue Bindung beginnt bei 0.
tiers-rival = Rivale
    .story = { $self } kann { $other } nicht mehr ausstehen.
tiers-acquaintance = Bekanntschaft
    .story = Für { $self } ist { $other } wieder nur ein Gesicht unter vielen.
tiers-friend = Freund
    .story = { $self } schließt Freundschaft mit { $other }.
affixes-fragile = Zerbrechlich
    .doc = Neu, oder erschüttert von einer schweren Zeit, die der Elf ohne Freund durchstehen musste.
affixes-tested = Bewährt
    .doc = Hat eine Trennung, eine Krise oder eine schwere Zeit überstanden. Das bleibt für immer.
    .story = Was { $self } für { $other } empfindet, wurde auf die Probe gestellt und hält.
origins-work = Bei der Arbeit kennengelernt
origins-rest = Beim Ausruhen kennengelernt
origins-revel = Auf einem Fest kennengelernt
origins-crisis = In einer Krise kennengelernt

## Tastes and needs

attributes-structure = Struktur
    .doc = Wie sehr der Elf Ordnung in der Kunst schätzt.
attributes-tradition = Tradition
    .doc = Wie sehr der Elf die alten Bräuche schätzt.
attributes-emotion = Gefühl
    .doc = Wie sehr der Elf Empfindung schätzt.
attributes-social = Geselligkeit
    .doc = Wie sehr der Elf es schätzt, unter anderen zu sein.
attributes-company = Gesellschaft
    .doc = Wie viel Gesellschaft dieser Elf in letzter Zeit hatte.
stats-aesthetic_fit = Geschmacksnähe
    .doc = Wie nah der Geschmack des Elfen am Mittel der ganzen Kolonie liegt: bestenfalls 1.
stats-friends = Freunde
    .doc = Wie viele Elfen dieser als Freunde ansieht, ganz gleich, was sie für ihn empfinden.

## Satisfaction

attributes-inspiration = Inspiration
    .doc = Wie reich an Ideen der Elf ist.
attributes-revel_score = Festfreude
    .doc = Wie gelungen seine letzten Feste waren.
attributes-prestige = Ansehen
    .doc = Wie sehr sein Werk bewundert wird.
attributes-spike = Hochgefühl
    .doc = Eine Freude, die nur bei der nächsten Prüfung zählt.
attributes-satisfaction = Zufriedenheit
    .doc = Wie zufrieden der Elf bei der letzten Prüfung war.
attributes-satisfaction-terms-inspiration = Inspiration
attributes-satisfaction-terms-morale = Moral
attributes-satisfaction-terms-friends = Freunde
attributes-satisfaction-terms-fit = Geschmacksnähe
attributes-satisfaction-terms-revels = Feste
attributes-satisfaction-terms-prestige = Ansehen
attributes-satisfaction-terms-spike = Hochgefühl
attributes-departure_threshold = Aufbruchsschwelle
    .doc = Die geringste Zufriedenheit, mit der sich dieser Elf noch abfindet.
traits-discontented = Unzufrieden
    .doc = Ist seit Tagen unzufrieden und wird fortgehen, wenn es nicht besser wird.
    .story = { $self } blickt immer öfter die Straße hinab, die aus dem Wald führt.

## Moods

stats-morale = Moral
    .doc = Wie sich der Elf gerade fühlt. Sie fließt in die Zufriedenheit ein.
stats-morale-terms-base = Grundwert
stats-morale-terms-moods = Stimmungen
stats-mourning = Trauerzeit
    .doc = 1, solange der Elf trauert, sonst 0. Das Spiel bringt ihn damit dazu, einen Nachruf zu dichten.
moods-near_friend = Ein Freund ist nah
moods-near_rival = Ein Rivale ist nah
moods-crowded = Eingeengt
moods-lonely = Einsam
moods-friend_departed = Ein Freund ist fort
moods-rival_departed = Ein Rivale ist fort
moods-grieving = Trauer
    .about = Trauer um { $about }
    .story = { $self } trauert und beginnt, einen Nachruf zu dichten.

## Activities

activities-idle = Untätig
    .doc = Hat nichts zu tun. Die Nähe eines untätigen Elfen ändert keine Bindung.
activities-working = Bei der Arbeit
    .doc = Geht einem Handwerk nach. Elfen, die Seite an Seite arbeiten, kommen sich langsam näher.
activities-resting = Beim Ausruhen
    .doc = Entspannt sich. Elfen, die nah beieinander ruhen, kommen sich schneller näher.
activities-eating = Beim Essen
    .doc = Sitzt bei Tisch, was einer Bindung so guttut wie das Ausruhen.

## Events

events-revel = Fest
    .doc = Ein Gelage, das alle Gäste einander näherbringt, ganz gleich, welchen Geschmack sie haben.
    .story = Laternen und Gesang halten { $guests } bis zum Morgengrauen wach.
events-shared_crisis = Gemeinsame Krise
    .doc = Eine gemeinsam bestandene Gefahr. Eine Bindung, die daraus entsteht, ist von Anfang an bewährt.
    .story =
        { $survivors_count ->
            [one] Ein Unglück bricht herein, und { $survivors } steht es durch.
           *[other] Ein Unglück bricht herein, und { $survivors } stehen es gemeinsam durch.
        }
events-recover = Umkehr
    .doc = Ein unzufriedener Elf beschließt zu bleiben, was seine Bindungen prägt.
    .story = { $elf } packt wieder aus und beschließt zu bleiben.
events-recover-requires-discontented = Unzufrieden
events-depart = Aufbruch
    .doc = Der Elf geht für immer fort. Auch das Spiel kann dies auslösen.
    .story = { $elf } geht unter den Bäumen davon und kehrt nicht zurück.
