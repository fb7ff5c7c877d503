package pairing

// designs are seasons without a repeat that are longer than the planner can be sure to find. Each
// letter is a player and each line a round. The last letters meet as seldom as possible, so that
// a field a few short can leave them out and play short pods.
var designs = []design{
	readDesign(`
		acl beh dio fgn jkm
		agh bdm cfi ejo kln
		abi cen dgj fko hlm
		aek bcj dfh glo imn
		amo bfl cdk egi hjn
		afj bno cgm del hik
		dan bgk cho efm ijl`),
	readDesign(`
		abo cjq def gim hpr kln
		afg bcp dkq emr hjn ilo
		alq bgh cdm eko fnr ijp
		dan biq ceh flp gor jkm
		amp bel ckr dhi fjo gnq
		aej bmn cfi dlr gkp hoq
		air bfk cno dgj epq hlm
		ahk bjr cgl dop ein fmq`),
	readDesign(`
		acl bnr dfu ehj gko iqs mpt
		afi bdm cos egu hkl jrt npq
		ahu bgj cen dkt fps ilm oqr
		ado biu cfh elp gqt jmn krs
		amq bek cju dgi fno hpr lst
		ajs blo cdr efq ghm ikp ntu
		agr bft ckm des hin jlq opu
		aet bhs cgp dln fmr ijo kqu
		abp cit dhq emo fjk gns lru
		akn bcq djp eir fgl hot msu`),
	readDesign(`
		alq bow cdv egk fiu hnx jmt prs
		afh bmr cpw del gjv iox knu qst
		aov bgi cns dqw efm hkl jpx rtu
		aim blp chj dot erw fgn kqx suv
		arx bjn cmq dik epu fsw gho ltv
		aej bsx cko dnr fqv gtw hip lmu
		adp bfk ctx eos glr huw ijq mnv
		acg beq dux fpt hms ivw jkr lno
		aks bdh cfr evx gqu int jlw mop
		abt cei dgs flx hrv jou kmw npq
		anw bcu dfj eht gmx ils kpv oqr`),
	readDesign(`
		anw bgv cdm elx fqt hjr iyA kop suz
		ade box chw fmy gru iks jzA lpq ntv
		agz bef cpy dix hsv jlt knA mqr ouw
		ars bhn cfg dqz ejy itw kmu loA pvx
		alv bst cio dgh enr fkz jux mpA qwy
		aqA bmw ctu djp ehi fos gln kvy rxz
		acx brA duv ekq fij gpt hmo lwz nsy
		aip bdy csA evw flr gjk hqu mnx otz
		aoy bjq cez dtA fwx gms hkl irv npu
		aht bpz ckr dfn euA gxy ilm jsw oqv
		ajm biu cnq dls ego fvA hyz ktx prw
		abk cjv dor emt fhp gwA inz luy qsx
		afu bcl dkw eps giq hxA jno mvz rty`),
	readDesign(`
		acgs bhlm dkrx ejtv fnpw ioqu
		abdt cimn elsx fkuv ghqw jopr
		airw bceu dhjn fmtx glov kpqs
		ampv bjsw cdfo ehik gnux lqrt
		ahox bnqv cktw degp fijl mrsu
		aefq bipx chrv dluw gjkm nost
		akln bfgr cjqx disv emow hptu`),
	readDesign(`
		acmt bfix dklu eoyj grwB hznq psvA
		abnu cdgv ezls fmjA hpxB ikor qtwy
		aehw bcos dnyA fzkt glmp iqvB ruxj
		aljB bkmq ceiA dfpw gnox hrst zuvy
		afgy bzAB clnr deqx hmov iptu kswj
		azop bdhj ckyB efrv gqsu imnw ltxA
		aqrA blvw cfhu dotB eknp gizj msxy
		adis bpry czwx emuB floq ghkA ntvj
		akvx begt cpqj dzmr fnsB hily ouwA`),
	readDesign(`
		abdj cqvC euwz frtB glAE hosD ipyF kmnx
		arwC bcek dpuB fsxA gqzF hjyE imtD lnov
		acfl bpxC dtvy eqsB gnuD hrAF ikzE jmow
		aouE brvD cjsF degm fkyC htxz ilwB npqA
		aktF bmsE cpwD dlzC efhn gjxB iuvA oqry
		aqxD bluF cntE dfio ejAC gswy hkvB mprz
		aghp btwA cozB drxE elyD fmvF insC jkqu
		amAB bhiq cuxy dnwF epvE fjzD gotC klrs
		asvz bnyB cgir dkAD eoxF fqwE hmuC jlpt`),
}
